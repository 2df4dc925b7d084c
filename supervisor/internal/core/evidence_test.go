package core

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
)

func TestEvidenceHoldsOnlyFiniteNumbers(t *testing.T) {
	for _, x := range []float64{math.Inf(1), math.NaN()} {
		c := newCore(t)
		s, v := &c.assessor.Situation, c.vehicle
		s.Clearance.Metres, s.AtRest.Metres, s.HeadroomM, s.HoverLeftS, s.Motion.ClimbMPS, s.Wind.East = x, x, x, x, x, x
		v.GNSS.Value.Fix, v.GNSS.Value.HDOP, v.ThrottlePct.Value = true, x, x
		for _, c.intent.Cause = range []cause.Cause{cause.Fence, cause.Ceiling, cause.Floor, cause.Energy, cause.Position, cause.Wind, cause.ThrustLost} {
			require.NotRegexp(t, "Inf|NaN", c.evidence())
		}
	}
}

func TestEvidenceHasNoNegativeDistanceAndNoEmptyRange(t *testing.T) {
	c := newCore(t)
	s := &c.assessor.Situation
	c.intent.Cause = cause.OutsideFence
	for metres, want := range map[float64]string{
		-9250567: "9,251 km outside f.geojson; the fence may be for another site",
		-12:      "12 m past the boundary of f.geojson at 0.0 m/s, 12 m past it at rest",
		-0.2:     "0 m from f.geojson at 0.0 m/s, 0 m at rest",
	} {
		s.Clearance = geofence.Clearance{Metres: metres, Zone: "f.geojson"}
		s.AtRest = s.Clearance
		require.Equal(t, want, c.evidence())
	}
	c.intent.Cause, s.Motion.AboveHome, s.HeadroomM = cause.Ceiling, -0.2, -3
	require.Equal(t, "0 m above home, 3 m over the ceiling", c.evidence())
	require.Equal(t, "needs 43 s", describeSpan("needs %s s", 42.8, 43.2))
	require.Equal(t, "needs 43 to 44 s", describeSpan("needs %s s", 42.8, 44))
}

func TestAFlightThatNeverHadAPositionHasLostNoTelemetry(t *testing.T) {
	c := newCore(t)
	said := fmt.Sprint(hover{noPosition: true}.feed(c, 10*time.Second))
	require.Contains(t, said, notice.NoPosition.Words())
	require.NotContains(t, said, "telemetry lost")
	hover{}.feed(c, 3*time.Second)
	require.False(t, c.assessor.Notices.Has(notice.NoPosition))
	require.Contains(t, fmt.Sprint(hover{noPosition: true}.feed(c, 10*time.Second)), "telemetry lost")
}
