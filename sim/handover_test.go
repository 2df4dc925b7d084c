package sim

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
)

func (s *story) block() {
	s.spec.Fence, s.spec.Mission = []aircraft.Shape{{KeepOut: true, Polygon: flight.Box(150, 250, -80, 150)}}, roundTheBlock
}

func TestARestartInADiversionKeepsToTheSite(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *story) {
		s.landingZone("m", geo.Vec{North: 1700, East: 200})
		s.cruiseTo(1500)
		s.drainTo(0.11)
		s.For(15 * second)
		s.restartSupervisor()
		s.requireLandedAt(geo.Vec{North: 1700, East: 200})
	})
}
func TestARestartBetweenLegsStillGetsHome(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *story) {
		s.block()
		s.cruiseTo(500)
		s.drainTo(0.2)
		s.awaitAction("return/energy", 5*minute)
		s.For(12 * second)
		s.restartSupervisor()
		s.requireLandedAt(geo.Vec{})
	})
}
func TestAGoToIsNotTakenForAnotherProgram(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.block()
		s.cruiseTo(500)
		s.GoTo(aircraft.Waypoint{At: geo.Vec{North: 550}, HeightM: 15})
		s.For(20 * second)
		s.SetGroundStation(false)
		require.True(t, s.Finish(6*minute), "still hovering")
		require.Less(t, s.Truth().Position.Len(), 3.0)
	})
}
func TestA5AGoToJustAfterOurHoldIsATakeover(t *testing.T) {
	onBoth(t, func(t *testing.T, o *story) {
		for _, d := range []int{50, 100, 250, 400, 600, 1000} {
			s := quietStory(t, o.spec.Firmware)
			s.fenceAt(300)
			s.launch()
			s.awaitAction("hold/fence", 2*minute)
			s.For(time.Duration(d) * time.Millisecond)
			s.GoTo(aircraft.Waypoint{At: geo.Vec{North: 100, East: -100}, HeightM: 30})
			at := s.Now
			s.For(60 * second)
			if !strings.Contains(fmt.Sprint(s.Events), "taken over") {
				t.Errorf("%d ms: no takeover; sent %v %v", d, s.Commands(at), s.Actions())
			}
		}
	})
}
func TestA5AGoToJustAfterTheStopOfAReturnIsATakeover(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.block()
		s.cruiseTo(500)
		s.drainTo(0.2)
		s.awaitAction("return/energy", 5*minute)
		s.For(second / 4)
		s.GoTo(aircraft.Waypoint{At: geo.Vec{North: 700, East: -100}, HeightM: 30})
		at := s.Now
		s.For(30 * second)
		require.Empty(t, s.Commands(at))
	})
}
func TestATakeOffJustOutsideEndsOnThePad(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *story) {
		s.cfg.Fence.KeepIn = []string{s.zoneFile(flight.Box(3, 400, -200, 200))}
		s.spec.Mission = level(geo.Vec{North: 200})
		s.launch()
		s.requireLandedAt(geo.Vec{})
	})
}
func TestATakeOffInAKeepOutEndsOnThePad(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *story) {
		s.spec.Fence = []aircraft.Shape{{KeepOut: true, Polygon: flight.Box(-60, 60, -60, 60)}}
		s.launch()
		s.requireLandedAt(geo.Vec{})
	})
}
func TestResumingAgainAndAgainStaysUnderTheCeiling(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.cfg.Fence.CeilingM = 40
		s.spec.Mission[0].HeightM = 100
		s.launch()
		s.awaitAction("hold/ceiling", 2*minute)
		for range 6 {
			s.For(8 * second)
			s.SelectMission()
		}
		s.For(10 * second)
		require.Less(t, s.HighestM, 40.0)
	})
}
func TestAPoorFixIsWaitedOutOnlyWhileTheMarginLasts(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.cruiseTo(300)
		s.SetGPSError(6)
		s.SetGroundStation(false)
		s.finish()
		require.Greater(t, s.Truth().Charge, 0.2)
	})
}
