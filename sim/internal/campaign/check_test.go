package campaign

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
	"github.com/flightwarden/flightwarden/supervisor"
)

var (
	checkedPlans = flag.Int("plans", 120, "the number of plans to check and then fly")
	planSeed     = flag.Uint64("plan-seed", 1, "the seed of those plans")
)

// checkedWorld runs the checks with the very config and files that the flight has.
type checkedWorld struct {
	flight.World
	check func(config.Config)
}

func (w *checkedWorld) StartSupervisor(cfg config.Config) error {
	w.check(cfg)
	return w.World.StartSupervisor(cfg)
}

// asOnADesk keeps a drawn flight's field, plan, wind, payload and pack size, and removes what no check on a desk is told of.
func asOnADesk(s scenario.Scenario) scenario.Scenario {
	v, b := s.Vehicle, s.Vehicle.Battery
	s.Vehicle = scenario.Vehicle{
		SpeedMPS: v.SpeedMPS, PayloadKg: v.PayloadKg,
		Battery: scenario.Battery{CapacityMAh: b.CapacityMAh, Charge: b.Charge, Cells: b.Cells, Resistance: b.Resistance},
	}
	s.Steps, s.Link, s.Rally, s.LandingSequence, s.Checker = nil, scenario.Link{}, nil, nil, false
	delete(s.Config, "authority")
	for i := range s.Fence {
		s.Fence[i].InFile = true
	}
	return s
}

func planOf(s scenario.Scenario) *missions.Plan {
	home := s.Spec().Home
	plan := &missions.Plan{Home: home, SpeedMPS: s.Vehicle.SpeedMPS, Firmware: map[bool]string{true: "PX4"}[s.Firmware == aircraft.PX4]}
	add := func(command common.MAV_CMD, at geo.Vec, upM float64) {
		plan.Mission = append(plan.Mission, mavlink.Item{Command: command, Frame: common.MAV_FRAME_GLOBAL_RELATIVE_ALT, Point: geo.Move(home.Point, at), HeightM: upM})
	}
	add(common.MAV_CMD_NAV_TAKEOFF, geo.Vec{}, s.Mission[0].Up)
	for _, p := range s.Mission {
		add(common.MAV_CMD_NAV_WAYPOINT, p.Vec(), p.Up)
		if p.Land {
			add(common.MAV_CMD_NAV_LAND, p.Vec(), 0)
			add(common.MAV_CMD_NAV_TAKEOFF, p.Vec(), p.Up)
		}
	}
	switch {
	case s.LandsAt != nil:
		add(common.MAV_CMD_NAV_LAND, s.LandsAt.Vec(), 0)
	case s.Firmware == aircraft.PX4: // as the simulated one is given
		add(common.MAV_CMD_NAV_LAND, geo.Vec{}, 0)
	default:
		add(common.MAV_CMD_NAV_RETURN_TO_LAUNCH, geo.Vec{}, 0)
	}
	return plan
}

// checkAndFly checks a scenario's plan, given its true wind, charge and endurance, and then flies it.
func checkAndFly(t *testing.T, s scenario.Scenario) (list supervisor.Checklist, result scenario.Result) {
	result = scenario.Fly(&checkedWorld{check: func(cfg config.Config) {
		cfg.Battery.Endurance = time.Duration(s.Spec().HoverS() * float64(time.Second))
		cfg.StateDir = t.TempDir()
		packs, err := json.Marshal(flight.History(s))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(cfg.StateDir, "packs.json"), packs, 0o600))
		setup, err := supervisor.Load(cfg)
		require.NoError(t, err)
		list, err = supervisor.Check(t.Context(), setup, supervisor.Flight{Plan: planOf(s), Wind: s.Wind.Vec(), Charge: s.Vehicle.Battery.Charge}, supervisor.Offline)
		require.NoError(t, err)
	}}, s, scenario.Options{})
	require.NoError(t, result.Err)
	return list, result
}

// isInterruption is false for the slowing at a corner, after which the mission goes on.
func isInterruption(e supervisor.Event) bool {
	return e.Kind == "action" && e.Cause != "corner" && e.Action != "continue"
}

func TestAPlanThatIsGoIsFlownWithoutIntervention(t *testing.T) {
	c, err := New(Options{Flights: *checkedPlans, Seed: *planSeed})
	require.NoError(t, err)
	outcomes := map[[2]bool]int{}
	for i := range *checkedPlans {
		s := asOnADesk(c.Draw(i))
		list, result := checkAndFly(t, s)
		first := slices.IndexFunc(result.Events, isInterruption)
		if outcomes[[2]bool{list.Go, first >= 0}]++; list.Go && first >= 0 {
			e := result.Events[first]
			text, _ := scenario.Marshal(s)
			t.Logf("%s", text)
			assert.Fail(t, fmt.Sprintf("plan %d on %s was GO, but at %.0f s: %s for %s: %s", i, s.Firmware, e.T, e.Action, e.Cause, e.Text))
		}
	}
	goes, stopped, cautious := outcomes[[2]bool{true, false}], outcomes[[2]bool{false, true}], outcomes[[2]bool{false, false}]
	t.Logf("%d were GO and flown, %d were no-go and interrupted, and %d were no-go but flown", goes, stopped, cautious)
	assert.Greater(t, goes, *checkedPlans/8)
	assert.Greater(t, stopped, *checkedPlans/8)
}
