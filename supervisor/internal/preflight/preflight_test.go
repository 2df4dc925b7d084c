package preflight

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/proof"
)

var (
	home = geo.Place{Point: orb.Point{8, 47}, Height: 500}
	rtl  = mavlink.Item{Command: common.MAV_CMD_NAV_RETURN_TO_LAUNCH}
)

func at(eastM, northM float64) orb.Point {
	return geo.Move(home.Point, geo.Vec{East: eastM, North: northM})
}

func waypoint(eastM, northM float64) mavlink.Item {
	return mavlink.Item{Command: common.MAV_CMD_NAV_WAYPOINT, Frame: common.MAV_FRAME_GLOBAL_RELATIVE_ALT, Point: at(eastM, northM), HeightM: 30}
}

func do(command common.MAV_CMD, first, second float64) mavlink.Item {
	return mavlink.Item{Command: command, Params: [4]float64{first, second}}
}

func box(name string, westM, eastM, southM, northM float64) []geofence.Zone {
	shape, _ := geofence.Polygon(orb.Polygon{{at(westM, southM), at(eastM, southM), at(eastM, northM), at(westM, northM)}})
	return []geofence.Zone{{Name: name, Shape: shape}}
}

func fence(westM, eastM, southM, northM float64) (items []mavlink.Item) {
	for _, corner := range []orb.Point{at(westM, southM), at(eastM, southM), at(eastM, northM), at(westM, northM)} {
		items = append(items, mavlink.Item{Command: common.MAV_CMD_NAV_FENCE_POLYGON_VERTEX_INCLUSION, Params: [4]float64{4}, Point: corner})
	}
	return items
}

// trial is a Copter with 20 minutes of hover. Item 1 takes off to 30 m.
type trial struct {
	Flight
	cfg     config.Config
	files   missions.Contents
	tree    *proof.Result
	contact Contact
}

func newTrial(items ...mavlink.Item) *trial {
	takeoff := mavlink.Item{Command: common.MAV_CMD_NAV_TAKEOFF, Frame: common.MAV_FRAME_GLOBAL_RELATIVE_ALT, HeightM: 30}
	s := &trial{cfg: config.Default(), Flight: Flight{Charge: 1, Plan: &missions.Plan{Home: home, Mission: append([]mavlink.Item{takeoff}, items...)}}}
	s.cfg.Authority, s.cfg.Battery.Endurance = config.Command, 20*time.Minute
	s.Plan.Fence, s.contact.Optional = fence(-20e3, 20e3, -20e3, 20e3), true
	return s
}

func (s *trial) check(t *testing.T) Report {
	report, err := Check(Subject{Flight: s.Flight, Config: &s.cfg, Files: &s.files, Tree: s.tree, Contact: s.contact})
	require.NoError(t, err)
	_, err = json.Marshal(report)
	require.NoError(t, err, "every figure is finite")
	return report
}

const groundNotChecked = "the ground's height is not known"

// complaints leaves out what every trial lacks: an aircraft and a terrain model.
func complaints(r Report) string {
	var lines strings.Builder
	for _, f := range r.Findings {
		if f.Verdict != Pass && f.Check != "link" && !strings.HasPrefix(f.Text, groundNotChecked) {
			fmt.Fprintf(&lines, "%s %s: %s\n", f.Verdict, f.Check, f.Text)
		}
	}
	return lines.String()
}

func TestEachTroubleIsNamedByItsItems(t *testing.T) {
	northEdge := func(northM float64) func(*trial) {
		return func(s *trial) { s.Plan.Fence = fence(-500, 500, -500, northM) }
	}
	tightTurn := func(s *trial) {
		northEdge(412)(s)
		s.Plan.Mission = append(s.Plan.Mission[:2], waypoint(380, 100), rtl)
	}
	for name, c := range map[string]struct {
		change func(*trial)
		want   string
	}{
		"room at the turn": {northEdge(420), `^$`},
		"a survey's turn":  {northEdge(415), `^$`},
		"a tight turn":     {tightTurn, `^warn hold: item 1 to item 2 will be slowed to \d m/s .*\n$`},
		"a tight turn, with a tree that does not slow": {func(s *trial) { tightTurn(s); s.tree = &proof.Result{} }, `^fail hold: item 1 to item 2 may trigger a hold`},
		"too tight to slow for":                        {northEdge(410.5), `^fail hold: item 1 to item 2 may trigger a hold`},
		"in the buffer":                                {northEdge(408), `^fail hold: item 1 to item 2 comes within 8.0 m of autopilot fence 1`},
		"outside":                                      {northEdge(380), `^fail fence: item 1 to item 2 breaks the boundary of autopilot fence 1 by 20.0 m`},
		"home by the edge":                             {func(s *trial) { s.Plan.Fence = fence(-500, 500, -5, 500) }, `^$`},
		"mid-leg keep-out":                             {func(s *trial) { s.files.KeepOut = box("mast", -1, 1, 200, 201) }, `^fail fence: item 1 to item 2 .* mast`},
		"across the return": {func(s *trial) {
			s.files.KeepOut, s.Plan.Mission = box("barn", 180, 220, 180, 220), append(s.Plan.Mission[:2], waypoint(400, 400), rtl)
		}, `^fail fence: item 3 to item 4 .* barn`},
		"over the ceiling":  {func(s *trial) { s.cfg.Fence.CeilingM = 25 }, `^fail fence: home to item 1 reaches 30 m`},
		"under the ceiling": {func(s *trial) { s.cfg.Fence.CeilingM = 33 }, `^fail hold: home to item 1 is only 3.0 m under`},
		"above sea level": {func(s *trial) {
			s.cfg.Fence.CeilingM, s.Plan.Mission[1].Frame, s.Plan.Mission[1].HeightM = 50, common.MAV_FRAME_GLOBAL, 560
		}, `^fail fence: item 1 to item 2 reaches 60 m`},
		"a plan's fence does not widen the config's": {func(s *trial) {
			s.files.KeepIn = append(box("near", -99, 99, -99, 300), box("far", 900, 999, 0, 99)...)
		}, `^fail fence: item 1 to item 2 .* near`},
		"nor the config's the plan's": {func(s *trial) {
			northEdge(380)(s)
			s.files.KeepIn = append(box("near", -999, 999, -999, 999), box("far", 2000, 2100, 0, 99)...)
		}, `^fail fence: item 1 to item 2 .* autopilot fence 1`},
		"a way home that only the config's keep-ins bend": {func(s *trial) {
			s.files.KeepIn = append(box("north", -99, 99, -99, 500), box("east", -99, 500, 300, 500)...)
			s.Plan.Mission = append(s.Plan.Mission[:2], waypoint(400, 400), waypoint(0, 400), rtl)
		}, `^$`},
		"use_autopilot off": {func(s *trial) { northEdge(380)(s); s.cfg.Fence.UseAutopilot = false }, `^(warn fence.*\n)+$`},
		"a lost zone": {func(s *trial) {
			s.files.Findings = []missions.Finding{{Kind: missions.NotEnforced, About: "z\x1b", Text: "NOT ENFORCED"}}
		}, `^fail files: z : NOT ENFORCED\n$`},
		"a spline by the edge": {func(s *trial) { northEdge(480)(s); s.Plan.Mission[1].Command = common.MAV_CMD_NAV_SPLINE_WAYPOINT }, `^fail hold: .* is a spline`},
		"a spline in the open": {func(s *trial) { s.Plan.Mission[1].Command = common.MAV_CMD_NAV_SPLINE_WAYPOINT }, `^$`},
		"a scripted move":      {func(s *trial) { s.Plan.Mission[1] = do(scriptTime, 0, 0) }, `^fail plan: .* not known at item 2`},
		"a plane's plan":       {func(s *trial) { s.Plan.Airframe = common.MAV_TYPE_FIXED_WING }, `^fail plan: .*fixed_wing`},
		"a VTOL's take-off":    {func(s *trial) { s.Plan.Mission[0].Command = common.MAV_CMD_NAV_VTOL_TAKEOFF }, `^fail plan: item 1 is for a VTOL`},
		"a swapped zone": {func(s *trial) {
			shape, _ := geofence.Circle(orb.Point{47.002, 8}, 50)
			s.files.KeepOut = []geofence.Zone{{Name: "school", Shape: shape}}
		}, `^fail files: school is \d+ km away, but would be here`},
		"a sea-level limit and no home": {func(s *trial) {
			s.files.KeepOut, s.Plan.Home = box("lid", -99, 99, 300, 500), geo.Place{}
			s.files.KeepOut[0].Floor = geofence.Limit{Metres: 510, Datum: geofence.AboveSea}
		}, `^fail plan: lid has a limit above sea level`},
		"a set that has expired": {func(s *trial) {
			s.Date = time.Unix(2e9, 0)
			s.files.Findings = []missions.Finding{{Kind: missions.NotEnforced, Text: "old", Unless: geofence.Period{Until: time.Unix(1e9, 0)}}}
		}, `^fail files: old`},
		"a tree without a guard": {func(s *trial) { s.tree = &proof.Result{GivesUp: []string{"IsWithinGeofence"}} }, `^fail tree: .* IsWithinGeofence`},
		"a guard that is given up": {func(s *trial) {
			s.tree, s.cfg.TreeGivesUp = &proof.Result{GivesUp: []string{"IsWithinGeofence"}}, []string{"IsWithinGeofence"}
		}, `^$`},
		"a way home round a keep-out 4 km out": {func(s *trial) {
			s.cfg.Battery.Endurance, s.files.KeepOut = time.Hour, box("far", -150, 150, 4000, 4200)
			s.Plan.Mission = append(s.Plan.Mission[:1], waypoint(250, 3900), waypoint(250, 4300), waypoint(0, 4400), waypoint(250, 4300), waypoint(250, 3900), rtl)
		}, `^$`},
		"a zone under home": {func(s *trial) {
			s.files.KeepOut = box("CTR", -999, 999, -999, 999)
			s.files.KeepOut[0].Ceiling = geofence.Limit{Metres: 300, Datum: geofence.AboveSea}
		}, `^fail files: CTR ends 300 m above sea level`},
		"too much wind":  {func(s *trial) { s.Wind.East = 10.5 }, `^fail wind: 10.5 m/s is over`},
		"no headway":     {func(s *trial) { s.Wind.North = -40 }, `^fail wind: .* no headway to item 2`},
		"no endurance":   {func(s *trial) { s.cfg.Battery.Endurance = 0 }, `^fail energy: .* min of hover.* cannot be judged.*\n$`},
		"no landing":     {func(s *trial) { s.Plan.Mission = s.Plan.Mission[:2] }, `^warn plan: the plan ends in the air`},
		"for ever":       {func(s *trial) { s.Plan.Mission[2] = do(common.MAV_CMD_NAV_LOITER_UNLIM, 0, 0) }, `^warn plan: item 3 goes on.*\nwarn turn-back.*\nwarn reach.*\n$`},
		"an idle loop":   {func(s *trial) { s.Plan.Mission[2] = do(common.MAV_CMD_DO_JUMP, 2, 1e9) }, `^fail plan: the walk stopped at item 3`},
		"a far waypoint": {func(s *trial) { s.Plan.Mission[1].Point = orb.Point{-172, -47} }, `^fail plan: the walk stopped at item 2`},
	} {
		t.Run(name, func(t *testing.T) {
			s := newTrial(waypoint(0, 400), rtl)
			c.change(s)
			report := s.check(t)
			require.Regexp(t, c.want, complaints(report))
			require.Equal(t, !strings.Contains(c.want, "fail"), report.Go)
		})
	}
}

func TestSpeedsWaitsAndJumpsTakeTheirTime(t *testing.T) {
	out, back, land := waypoint(0, 500), waypoint(0, 0), do(common.MAV_CMD_NAV_LAND, 0, 0)
	figures := func(items ...mavlink.Item) *Figures { return newTrial(items...).check(t).Plan }
	plain := figures(out, back, land)
	require.InDelta(t, 1000, plain.DistanceM, 1)
	require.InDelta(t, plain.TimeS+60, figures(out, do(common.MAV_CMD_NAV_DELAY, 60, 0), back, land).TimeS, 1)
	require.InDelta(t, plain.TimeS+50, figures(out, do(common.MAV_CMD_DO_CHANGE_SPEED, 1, 5), back, land).TimeS, 3)
	require.InDelta(t, plain.TimeS, figures(waypoint(0, 100), waypoint(0, 200), out, back, land).TimeS, 1, "a waypoint on a straight line is no stop")
	require.InDelta(t, 3000, figures(out, back, do(common.MAV_CMD_DO_JUMP, 1, 2), land).DistanceM, 1)
	require.Equal(t, figures(out, rtl).TimeS, figures(out, do(common.MAV_CMD_DO_CHANGE_SPEED, 1, 2), rtl).TimeS, "a return flies at its own speed")

	patrol := newTrial(out, back, do(common.MAV_CMD_DO_JUMP, 1, -1)).check(t)
	require.True(t, patrol.Go)
	require.Greater(t, patrol.Plan.LatestTurnBack.TimeS, 900.0)
}

func TestALongPlanIsTurnedBackBeforeItIsStranded(t *testing.T) {
	s := newTrial(waypoint(0, 1000), waypoint(0, 7000), rtl)
	report := s.check(t)
	f := report.Plan
	require.False(t, report.Go)
	require.Negative(t, *f.LandingPct)
	require.Equal(t, 3, f.NoSite.Item)
	require.Less(t, f.EarliestTurnBack.FromHomeM, f.LatestTurnBack.FromHomeM)
	require.Less(t, f.LatestTurnBack.FromHomeM, f.NoSite.FromHomeM-500)

	s.Wind.North = 9
	require.Less(t, s.check(t).Plan.LatestTurnBack.FromHomeM, f.LatestTurnBack.FromHomeM-100, "a headwind on the way back")
	s.Wind.North, s.Charge = 0, 0.5
	require.InEpsilon(t, f.NoSite.FromHomeM/2, s.check(t).Plan.NoSite.FromHomeM, 0.15)

	s.Charge, s.Plan.Rally = 1, []mavlink.Item{{Point: at(0, 6900)}}
	require.Nil(t, s.check(t).Plan.NoSite, "a rally point is a site")
}

func TestTheEnduranceSaidToBeNeededIsJustEnough(t *testing.T) {
	s := newTrial(waypoint(0, 2000), rtl)
	needed := time.Duration(s.check(t).Plan.EnduranceNeededS) * time.Second
	s.cfg.Battery.Endurance = needed
	require.Empty(t, complaints(s.check(t)))
	s.cfg.Battery.Endurance = needed - 5*time.Second
	require.Contains(t, complaints(s.check(t)), "fail turn-back")
}

func TestOnlyWhatTouchesTheFlightIsListedAndFailuresComeFirst(t *testing.T) {
	s := newTrial(waypoint(0, 4000), waypoint(4000, 4000), rtl)
	s.cfg.Battery.Endurance = time.Hour
	finding := func(kind missions.Kind, text string, eastM, northM float64) missions.Finding {
		return missions.Finding{Kind: kind, Text: text, Centre: at(eastM, northM), ReachM: 100}
	}
	s.files.Findings = []missions.Finding{
		finding(missions.Caution, "beside a leg", -300, 2000), finding(missions.NotEnforced, "under a way home", 1200, 2800),
		finding(missions.Caution, "over the hill", 3000, 0), finding(missions.NotEnforced, "in another county", 200e3, 0),
	}
	report := s.check(t)
	require.Equal(t, "fail files: under a way home\nwarn files: beside a leg\n", complaints(report))
	require.Equal(t, at(1200, 2800), report.Findings[0].Point)
	require.Contains(t, fmt.Sprint(report.Findings), "inspect lists: 2")
}

func TestAConfigWithNoFenceIsWarnedOfWithNoPlanOrAircraft(t *testing.T) {
	s := newTrial()
	s.Plan = nil
	require.Contains(t, fmt.Sprint(s.check(t)), "no keep-in zone")
	s.files.KeepIn = box("field", -100, 100, -100, 100)
	require.NotContains(t, fmt.Sprint(s.check(t)), "no keep-in zone")
}
