package preflight

import (
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink"
)

func landAt(eastM, northM float64) mavlink.Item {
	return mavlink.Item{Command: common.MAV_CMD_NAV_LAND, Frame: common.MAV_FRAME_GLOBAL_RELATIVE_ALT, Point: at(eastM, northM)}
}

func delivery() *trial { return newTrial(waypoint(0, 3000), waypoint(0, 6000), landAt(0, 6000)) }

func TestAOneWayPlanBeyondTheRangeOfAReturnIsGo(t *testing.T) {
	report := delivery().check(t)
	require.Empty(t, complaints(report))
	require.InDelta(t, 4000, report.Plan.NoReturn.FromHomeM, 1000)

	outAndBack := newTrial(waypoint(0, 6000), rtl).check(t)
	require.Contains(t, complaints(outAndBack), "fail turn-back")
}

func TestEachStretchWithNoSiteInReachIsNamed(t *testing.T) {
	s := newTrial(waypoint(0, 500), waypoint(0, 50), waypoint(0, 500), rtl)
	s.files.KeepIn = append(box("field", -99, 99, -99, 99), box("island", -99, 99, 400, 600)...)
	report := s.check(t)
	require.Len(t, report.Plan.OutOfReach, 2, "each visit to the island")
	require.Regexp(t, `can be reached by item 2, .* until .* by item 3\n.*can be reached by item 4, `, complaints(report))
}

func TestNoLandAreasAreJudged(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*trial)
		want   string
	}{
		"crossed":        {func(s *trial) { s.files.NoLand = box("village", -400, 400, 2700, 3300) }, `^$`},
		"landed in":      {func(s *trial) { s.files.NoLand = box("village", -400, 400, 5700, 6300) }, `fail no-land: item 4 lands in village`},
		"taken off from": {func(s *trial) { s.files.NoLand = box("village", -40, 40, -40, 40) }, `^fail no-land: home is in village`},
		"too wide": {func(s *trial) {
			s.files.NoLand, s.cfg.Battery.Endurance = box("lake", -5000, 5000, 2000, 5900), 10*time.Minute
		}, `fail no-land: the plan enters lake by item 2, .* and 20\d\d m from home, and may lack`},
	} {
		s := delivery()
		c.change(s)
		require.Regexp(t, c.want, complaints(s.check(t)), name)
	}
}
