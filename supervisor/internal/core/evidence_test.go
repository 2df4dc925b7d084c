package core

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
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
