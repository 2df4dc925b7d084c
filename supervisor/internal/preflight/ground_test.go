package preflight

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/terrain"
)

// slope rises by this much for each metre north of home, and is scaled as a file in another unit would be.
type slope struct{ rise, scale float64 }

func (s slope) Patch(key terrain.Key) (*terrain.Patch, error) {
	return terrain.NewPatch(key, false, func(p orb.Point) (float64, bool) {
		return (float64(home.Height) + s.rise*geo.Offset(home.Point, p).North) * cmp.Or(s.scale, 1), true
	}), nil
}

// survey flies 1 km north and back, at heights above home or above terrain.
func survey(frame common.MAV_FRAME, nearM, farM float64) *trial {
	near, far := waypoint(0, 0), waypoint(0, 1000)
	near.Frame, near.HeightM, far.Frame, far.HeightM = frame, nearM, frame, farM
	return newTrial(near, far, near, rtl)
}

func requireVerdict(t *testing.T, s *trial, wantGo bool, says string) Report {
	t.Helper()
	report := s.check(t)
	require.Regexp(t, says, fmt.Sprint(report.Findings))
	require.Equal(t, wantGo, report.Go, report.Findings)
	return report
}

func TestALimitAboveGroundIsMeasuredFromTheGround(t *testing.T) {
	const aboveHome, aboveTerrain = common.MAV_FRAME_GLOBAL_RELATIVE_ALT, common.MAV_FRAME_GLOBAL_TERRAIN_ALT
	for name, limit := range map[string]func(*trial){
		"in the config": func(s *trial) { s.cfg.Fence.CeilingAGLM = 120 },
		"of a keep-in": func(s *trial) {
			s.files.KeepIn = box("field", -500, 500, -500, 1500)
			s.files.KeepIn[0].Ceiling = geofence.Limit{Metres: 120, Datum: geofence.AboveGround}
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, uphill := range []*trial{survey(aboveHome, 80, 180), survey(aboveTerrain, 80, 80)} {
				limit(uphill)
				requireVerdict(t, uphill, false, "stated above the ground, whose height is not known list elevation files that cover N47E008")
				uphill.files.Terrain = slope{rise: 0.1}
				figures := requireVerdict(t, uphill, true, "from 80 m above the ground").Plan
				require.InDelta(t, 80, figures.HighestAGL.Metres, 1)
			}
			downhill := survey(aboveHome, 80, 80)
			limit(downhill)
			downhill.cfg.Terrain.Flat = true
			requireVerdict(t, downhill, true, "")
			downhill.cfg.Terrain.Flat, downhill.files.Terrain = false, slope{rise: -0.1}
			requireVerdict(t, downhill, false, "item . is 180 m above the ground, and the ceiling is 120 m")
		})
	}
}

func TestAZoneAboveRisingGroundIsNotOverflown(t *testing.T) {
	s := survey(common.MAV_FRAME_GLOBAL_RELATIVE_ALT, 80, 180)
	s.files.KeepOut, s.files.Terrain = box("heliport", -100, 100, 700, 900), slope{rise: 0.1}
	s.files.KeepOut[0].Ceiling = geofence.Limit{Metres: 120, Datum: geofence.AboveGround}
	requireVerdict(t, s, false, "breaks the boundary of heliport")
	s.files.Terrain = slope{}
	requireVerdict(t, s, true, "")
}

func TestAPlanIsHeldAgainstTheGround(t *testing.T) {
	for farM, want := range map[float64]struct {
		isGo bool
		says string
	}{90: {false, "goes 10 m into the ground"}, 110: {true, "warn the way to item . passes 10 m above"}, 140: {true, "pass from 40 m above the ground"}} {
		s := survey(common.MAV_FRAME_GLOBAL_RELATIVE_ALT, 50, farM)
		s.files.Terrain = slope{rise: 0.1}
		least := requireVerdict(t, s, want.isGo, want.says).Plan.LeastClearance
		require.InDelta(t, 0, geo.DistanceM(orb.Point{least.Lon, least.Lat}, at(0, 1000)), 20)
	}
}

func TestAModelInAnotherDatumOrUnitIsANoGo(t *testing.T) {
	for scale, says := range map[float64]string{1 / metresPerFoot: "look like feet", 1.1: "above the ellipsoid"} {
		s := survey(common.MAV_FRAME_GLOBAL_RELATIVE_ALT, 50, 50)
		s.files.Terrain = slope{scale: scale}
		requireVerdict(t, s, false, says)
	}
}

func TestAPlanOverUnknownGroundIsNotPassedInSilence(t *testing.T) {
	s := survey(common.MAV_FRAME_GLOBAL_RELATIVE_ALT, 50, 50)
	requireVerdict(t, s, true, "terrain warn "+groundNotChecked+".* N47E008")
	s.cfg.Terrain.Flat = true
	require.NotContains(t, fmt.Sprint(s.check(t).Findings), groundNotChecked)
}
