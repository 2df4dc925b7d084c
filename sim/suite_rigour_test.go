package sim

import (
	"fmt"
	"path"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

func shippedFiles(t *testing.T) []scenario.File {
	files, err := shipped("*")
	require.NoError(t, err)
	return files
}

// withoutItsSituation returns a scenario with the same expectations and none of its faults. If
// it has no faults, its situation is its set-up, and a plain aircraft flies the bare mission.
func withoutItsSituation(s scenario.Scenario) scenario.Scenario {
	isFault := func(a scenario.Act) bool { return a.Kind != scenario.Launch }
	if !slices.ContainsFunc(s.Acts(), isFault) {
		s.Vehicle = scenario.Vehicle{SpeedMPS: s.Vehicle.SpeedMPS}
		s.Hills, s.HillsKnown, s.Surveyed = nil, false, nil
		s.NoLand, s.LandsAt = nil, nil
		s.LandingZones = slices.Clone(s.LandingZones)
		for i := range s.LandingZones {
			s.LandingZones[i].Base = false
		}
		s.Fence, s.Config, s.Tree, s.Wind, s.Link = nil, nil, "", scenario.Point{}, scenario.Link{}
	}
	s.Steps = slices.Clone(s.Steps)
	for i := range s.Steps {
		s.Steps[i].Do = slices.DeleteFunc(slices.Clone(s.Steps[i].Do), isFault)
	}
	return s
}

// A scenario goes stale unnoticed if it still passes when its situation no longer arises.
// A control case may pass, so one case of each file must miss.
func TestNoScenarioPassesWithoutItsSituation(t *testing.T) {
	t.Parallel()
	for _, file := range shippedFiles(t) {
		t.Run(path.Base(file.Path), func(t *testing.T) {
			t.Parallel()
			misses := func(s scenario.Scenario) bool {
				result := scenario.Fly(builtInWorld(), withoutItsSituation(s), scenario.Options{})
				require.NoError(t, result.Err)
				return result.Failed()
			}
			cases := slices.Concat(file.On(aircraft.ArduPilot), file.On(aircraft.PX4))
			assert.True(t, slices.ContainsFunc(cases, misses),
				"it passes with its faults removed: expect something that only its situation brings about")
		})
	}
}

func checksOf(s scenario.Scenario) []scenario.Check {
	checks := []scenario.Check{s.Expect}
	for _, step := range s.Steps {
		checks = append(checks, step.Throughout, step.Expect)
	}
	return checks
}

// Merely staying inside the fence, or under the ceiling, is not the promise. Where the situation
// itself takes some of a buffer, a scenario says so with both ends of a range.
func TestClearancesAreHeldToTheBuffer(t *testing.T) {
	const ceilingOvershootM = 0.5 // an autopilot passes the height at which it is told to stop
	for _, file := range shippedFiles(t) {
		for _, s := range file.Cases {
			cfg, err := config.Load("", s.Config)
			require.NoError(t, err, file.Path)
			highestM := float64(cfg.Fence.CeilingM) - cfg.Fence.CeilingBufferM + ceilingOvershootM
			for _, check := range checksOf(s) {
				if limitM, stated := openLimit(check, "closest_m", "over"); stated {
					assert.GreaterOrEqual(t, limitM, cfg.Fence.BufferM, "%s: closest_m", file.Path)
				}
				if limitM, stated := openLimit(check, "highest_m", "under"); stated && cfg.Fence.CeilingM > 0 {
					assert.LessOrEqual(t, limitM, highestM, "%s: highest_m", file.Path)
				}
			}
		}
	}
}

// openLimit returns the figure in a condition such as "over 3".
func openLimit(check scenario.Check, measure, side string) (limit float64, stated bool) {
	_, err := fmt.Sscanf(check.Measures[measure].String(), side+" %g", &limit)
	return limit, err == nil
}
