package sim

import (
	"flag"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
	"github.com/flightwarden/flightwarden/supervisor"
)

const (
	second = time.Second
	minute = time.Minute
)

// story is a flight test: set spec and cfg, launch, cause a fault, look at the result.
type story struct {
	*flight.Flight
	t    *testing.T
	spec aircraft.Spec
	cfg  config.Config
}

// onBoth runs a story on each personality. It starts as a long leg north at 10 m/s and
// 30 m, in command, with the autopilot's own fence and battery actions off.
func onBoth(t *testing.T, tell func(t *testing.T, s *story)) {
	t.Parallel()
	for _, firmware := range []aircraft.Firmware{aircraft.PX4, aircraft.ArduPilot} {
		t.Run(string(firmware), func(t *testing.T) { tell(t, newStory(t, firmware)) })
	}
}

var wholeSweeps = flag.Bool("whole-sweeps", false, "fly every case of each sweep, not a sample")

var sorties = flag.Int("sorties", 12, "how many missions that outlast their pack to fly")

// sweepStride is a prime, so that a sample meets every value of each dimension.
func sweepStride() int {
	if *wholeSweeps {
		return 1
	}
	return 23
}

func quietStory(t *testing.T, firmware aircraft.Firmware) *story {
	s := &story{t: t, cfg: config.Default()}
	s.cfg.Authority = config.Command
	s.spec = aircraft.Spec{Firmware: firmware, Home: field, SpeedMPS: 10, Mission: north(3000), Params: map[string]float64{"FENCE_ACTION": 0}}
	if firmware == aircraft.PX4 {
		s.spec.Params = map[string]float64{"GF_ACTION": 0, "COM_LOW_BAT_ACT": 0}
	}
	return s
}

// newStory prints its events if it fails.
func newStory(t *testing.T, firmware aircraft.Firmware) *story {
	s := quietStory(t, firmware)
	t.Cleanup(func() {
		if t.Failed() && s.Flight != nil {
			for _, event := range s.Events {
				t.Log(event)
			}
		}
	})
	return s
}

func (s *story) isPX4() bool { return s.spec.Firmware == aircraft.PX4 }

// param sets whichever of two parameters this personality has.
func (s *story) param(px4Name string, px4Value float64, copterName string, copterValue float64) {
	if s.isPX4() {
		s.spec.Params[px4Name] = px4Value
	} else {
		s.spec.Params[copterName] = copterValue
	}
}

func (s *story) fenceAt(northM float64) {
	s.spec.Fence = []aircraft.Shape{{Polygon: flight.Box(-200, northM, -200, 200)}}
}

func (s *story) landingZone(name string, at geo.Vec) {
	point := geo.Move(s.spec.Home.Point, at)
	s.cfg.LandingZones = append(s.cfg.LandingZones, config.LandingZone{Name: name, Lat: point.Lat(), Lon: point.Lon(), RadiusM: 3})
}

func (s *story) start() {
	s.Flight = flight.New(s.spec)
	s.restartSupervisor()
}

func (s *story) restartSupervisor() {
	setup, err := supervisor.Load(s.cfg)
	require.NoError(s.t, err)
	require.NoError(s.t, s.Supervise(setup))
}

func (s *story) launch() {
	s.start()
	s.Launch()
}

// cruiseTo launches, and flies until the aircraft is this far from home.
func (s *story) cruiseTo(distanceM float64) {
	s.launch()
	s.await("cruise", 10*minute, func(t aircraft.Truth) bool { return t.Position.Len() > distanceM })
}

func (s *story) await(what string, limit time.Duration, done func(aircraft.Truth) bool) {
	s.t.Helper()
	require.True(s.t, s.Until(limit, done), "waited in vain for %s; %+v", what, s.Truth())
}

func (s *story) awaitAction(action string, limit time.Duration) {
	s.t.Helper()
	seen := len(s.Actions())
	s.await(action, limit, func(aircraft.Truth) bool { return slices.Contains(s.Actions()[seen:], action) })
}

func (s *story) finish() {
	s.t.Helper()
	require.True(s.t, s.Finish(40*minute), "still flying: %+v", s.Truth())
	require.False(s.t, s.Truth().Exhausted, "the battery gave out in the air")
}

func (s *story) requireLandedAt(at geo.Vec) {
	s.t.Helper()
	s.finish()
	require.Less(s.t, s.Truth().Position.Sub(at).Len(), 3.0, "landed at %v", s.Truth().Position)
}

// drainTo leaves the pack with this much charge.
func (s *story) drainTo(charge float64) { s.LoseCharge(s.Truth().Charge - charge) }

// heard returns our lines that reached the ground station and contain a text.
func (s *story) heard(part string) []string {
	var lines []string
	for _, text := range s.Texts {
		if text.Component == mavlink.Component && strings.Contains(text.Text, part) {
			lines = append(lines, text.Text)
		}
	}
	return lines
}
