package missions

import (
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

func TestOpenAirGivesItsShapesAndHeights(t *testing.T) {
	for form, change := range map[string][]string{
		"as written": nil,
		"by Windows": {"\n", "\r\n", "* Made", "\ufeff* Made"},
		"typed":      {"DP ", "  dp\t", " N ", "N, ", "AC ", "ac ", "1000 ft AGL", "1000FT  gnd", "FL65", "FL 065"},
	} {
		t.Run(form, func(t *testing.T) {
			got, err := keepOut(saved(t, "airspace.txt", sample(t, "airspace.openair", change...)))
			require.NoError(t, err)
			require.Len(t, got.KeepOut, 5)
			prison, airfield, firing, bay, airway := got.KeepOut[0], got.KeepOut[1], got.KeepOut[2], got.KeepOut[3], got.KeepOut[4]

			require.Equal(t, "Prison * east wing", prison.Name)
			require.InDelta(t, 380.28, prison.Shape.DistanceM(fieldMiddle), 0.05)
			requireLimits(t, "none to 305 AGL", prison)

			require.InDelta(t, 2.5*1852, airfield.Shape.DistanceM(orb.Point{8, 47.5}), 0.01)
			requireLimits(t, "none to 2381 AMSL", airfield) // a flight level moves with the weather

			centre := orb.Point{8, 46.5}
			require.InDelta(t, 100, firing.Shape.DistanceM(geo.Travel(centre, 45, 5*1852-100)), 0.3)
			require.Negative(t, firing.Shape.DistanceM(geo.Travel(centre, 225, 1000)), "it turns anticlockwise")
			requireLimits(t, "762 AMSL to none", firing)

			require.Positive(t, bay.Shape.DistanceM(geo.Travel(orb.Point{8, 46}, 90, 5500)), "each airspace begins clockwise")
			require.Negative(t, bay.Shape.DistanceM(geo.Travel(orb.Point{8, 46}, 270, 100)))
			requireLimits(t, "500 AMSL to 914 AMSL", bay)

			require.InDelta(t, 1852, airway.Shape.DistanceM(orb.Point{8, 45.1}), 1)
		})
	}
}

func TestAFaultInOpenAirNamesItsLineAndIsNeverPassedOver(t *testing.T) {
	for want, change := range map[string][]string{
		`line 7 ("DP 47:00:00 008:00:36 E"): expected a position`: {"47:00:00 N 008:00:36", "47:00:00 008:00:36"},
		"minutes and seconds run up to 60":                        {"47:00:36 N 008:00:00", "47:00:96 N 008:00:00"},
		"no V X= has given its centre":                            {"V X=47:30:00 N 008:00:00 E", ""},
		`"2,5", which is not a number`:                            {"DC 2.5", "DC 2,5"},
		"expected a radius, a first angle":                        {"5, 90, 0", "5, 90"},
		"an AC line may be missing":                               {"AC D\n", ""},
		"not a record of OpenAir":                                 {"DC 2.5", "DX 2.5"},
		"it has no outline":                                       {"DC 2.5", ""},
	} {
		got, err := keepOut(saved(t, "airspace.txt", sample(t, "airspace.openair", change...)))
		require.NoError(t, err)
		requireFinding(t, got, NotEnforced, want)
	}
	got, err := keepOut(saved(t, "airspace.txt", sample(t, "airspace.openair", "1000 ft AGL", "ask the tower")))
	require.NoError(t, err)
	requireFinding(t, got, Caution, `"AH" is "ASK THE TOWER"`)
	requireLimits(t, "none to none", got.KeepOut[0])
}
