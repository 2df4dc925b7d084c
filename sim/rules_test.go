package sim

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
)

const rainCondition = `<IsValueAbove name="Rain" value="{named.RAIN}" threshold="0.5"/>`

// rainSensor is a link on which a component reports once a second.
type rainSensor struct {
	flight.Wire
	system  uint8
	wetness float32
}

func (l *rainSensor) Down(now time.Duration, data []byte) []wire.Frame {
	frames := l.Wire.Down(now, data)
	if now%second == 0 {
		frames = append(frames, wire.Frame{System: l.system, Component: 158, Message: &common.MessageNamedValueFloat{Name: "RAIN", Value: l.wetness}})
	}
	return frames
}

// useExample configures the manual's worked example, after replacing pairs of texts in it.
func (s *story) useExample(edits ...string) {
	manual, err := os.ReadFile("../docs/trees.md")
	require.NoError(s.t, err)
	_, example, _ := strings.Cut(string(manual), "```xml\n")
	example, _, _ = strings.Cut(example, "```")
	s.cfg.Tree = filepath.Join(s.t.TempDir(), "rain.xml")
	require.NoError(s.t, os.WriteFile(s.cfg.Tree, []byte(strings.NewReplacer(edits...).Replace(example)), 0o600))
}

func (s *story) cruiseWithRule(edits ...string) *rainSensor {
	s.useExample(edits...)
	s.cruiseTo(100)
	sensor := &rainSensor{system: 1}
	s.Link = sensor
	return sensor
}

func TestTheManualsRainRuleReturnsAndLatches(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		sensor := s.cruiseWithRule()
		sensor.wetness = 0.9
		s.For(second)
		sensor.wetness = 0.1
		s.For(5 * second)
		sensor.system, sensor.wetness = 2, 0.9
		s.For(5 * second)
		require.Empty(t, s.Actions(), "one sample, or another aircraft's")

		sensor.system = 1
		s.awaitAction("return/rule", 4*second)
		sensor.wetness = 0
		s.requireLandedAt(geo.Vec{})
		require.Equal(t, []string{"return/rule", "continue/none"}, s.Actions())
		require.Equal(t, []string{"Rain: returning"}, s.heard("Rain"))
	})
}

func TestARuleDoesNotFightThePilot(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		sensor := s.cruiseWithRule()
		sensor.wetness = 1
		s.awaitAction("return/rule", 4*second)
		s.For(5 * second)
		s.StartMission()
		s.For(second)
		takenOverAt := s.Now
		s.For(40 * second)
		require.Empty(t, s.Commands(takenOverAt))
		require.Equal(t, []string{"return/rule", "continue/none"}, s.Actions(), "the guards are in force again")

		sensor.wetness = 0
		s.For(15 * second)
		sensor.wetness = 1
		s.requireLandedAt(geo.Vec{})
		require.Equal(t, "return/rule", s.Actions()[2])
	})
}

func TestTheGateSilencesARuleThatHasNoCondition(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.useExample(rainCondition, "<AlwaysSuccess/>")
		s.launch()
		s.await("a command", minute, func(aircraft.Truth) bool { return len(s.Commands(0)) > 0 })
		s.For(2 * second)
		s.StartMission()
		s.For(second)
		takenOverAt := s.Now
		s.For(40 * second)
		require.Empty(t, s.Commands(takenOverAt))
		require.Greater(t, s.Truth().Position.Len(), 100.0)
	})
}

func TestRulesOnTheAircraftsOwnValues(t *testing.T) {
	for _, c := range []struct{ condition, response, action string }{
		{`<IsValueAbove name="Far" value="{home_distance_m}" threshold="300"/>`, "Return", "return/rule"},
		{`<IsValueAbove name="Far" value="{home_distance_m}" threshold="300"/>`, "Divert", "divert/rule"},
		{`<IsValueBelow name="Far" value="{battery_pct}" threshold="75"/>`, "Land", "land/rule"},
	} {
		t.Run(c.response, func(t *testing.T) {
			onBoth(t, func(t *testing.T, s *story) {
				edits := []string{rainCondition, c.condition, `"Return"`, `"` + c.response + `"`}
				if c.response == "Land" { // it must outrank a diversion
					edits = append(edits, `<SubTree ID="Landings"/>`, "", "</Sequence>", `</Sequence><SubTree ID="Landings"/>`)
				}
				s.cruiseWithRule(edits...)
				require.Empty(t, s.Actions())
				s.drainTo(0.6)
				s.finish()
				require.Equal(t, c.action, s.Actions()[0])
				require.Equal(t, c.response == "Land", s.Truth().Position.Len() > 3)
				require.NotEmpty(t, s.heard("Far: "))
			})
		})
	}
}
