package status

import (
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/webhook"
)

func TestADistressCallSaysWhereAndWhenTheFlightWouldEnd(t *testing.T) {
	view := &core.View{Voice: alert.Would}
	s := &view.Situation
	s.Flying, s.PositionFresh, s.Stop = true, true, orb.Point{8, 47}
	s.Diversion.Site.Name, s.Diversion.Points, s.Diversion.TimeS = "meadow", []geo.Place{{Point: orb.Point{8, 47.1}}, {Point: orb.Point{8.2, 47.1}}}, 61.2

	view.Intent = cause.Intent{Action: cause.Divert, Cause: cause.BatteryFault}
	require.Equal(t, webhook.Distress{
		Call: "PAN-PAN", Cause: "battery_fault", Action: "divert", Site: "meadow", Touchdown: &webhook.Point{Lat: 47.1, Lon: 8.2}, TimeToLandS: new(61.0),
	}, Distress(view))
	view.Intent = cause.Intent{Action: cause.Land, Cause: cause.EnergySpent}
	require.Equal(t, &webhook.Point{Lat: 47, Lon: 8}, Distress(view).Touchdown)
	view.Intent = cause.Intent{Action: cause.Return, Cause: cause.Energy}
	require.Empty(t, Call(view))
}
