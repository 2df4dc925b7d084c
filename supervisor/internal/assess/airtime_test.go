package assess

import (
	"math"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

func TestFlightTimeCountsOnlyTheAirOfAFlightWhoseTakeOffWasSeen(t *testing.T) {
	const inAir = common.MAV_LANDED_STATE_IN_AIR
	cfg, v := config.Default(), mavlink.NewVehicle(mavlink.Options{})
	a, now := New(&cfg, &airspace.Map{}, v), time.Duration(0)
	after := func(seconds int, armed bool, phase common.MAV_LANDED_STATE) float64 {
		for range seconds * 10 {
			now += 100 * time.Millisecond
			v.Status = mavlink.Reading[mavlink.Status]{Value: mavlink.Status{Armed: armed}, At: now, Known: true}
			v.Phase = mavlink.Reading[common.MAV_LANDED_STATE]{Value: phase, At: now, Known: true}
			a.Update(now, Feedback{})
		}
		return a.FlightTimeS
	}
	require.True(t, math.IsNaN(after(10, true, inAir)))
	require.True(t, math.IsNaN(after(10, true, mavlink.OnGround)), "a stop does not make up for the take-off")
	require.Zero(t, after(10, false, mavlink.OnGround))
	require.Zero(t, after(10, true, mavlink.OnGround))
	require.InDelta(t, 30, after(30, true, inAir), 0.2)
	require.InDelta(t, 30, after(60, true, mavlink.OnGround), 0.2)
	require.InDelta(t, 45, after(15, true, inAir), 0.2)
}
