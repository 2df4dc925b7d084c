package sim

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/geojson"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
)

// zoneFile writes a polygon as GeoJSON.
func (s *story) zoneFile(corners []geo.Vec) string {
	var ring orb.Ring
	for _, corner := range append(corners, corners[0]) {
		ring = append(ring, geo.Move(s.spec.Home.Point, corner))
	}
	data, err := json.Marshal(geojson.NewGeometry(orb.Polygon{ring}))
	require.NoError(s.t, err)
	return s.file("zone.geojson", string(data))
}

func (s *story) file(name, text string) string {
	path := filepath.Join(s.t.TempDir(), name)
	require.NoError(s.t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestALegalMissionIsLeftAlone(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.fenceAt(300)
		s.spec.Mission = []aircraft.Waypoint{{At: geo.Vec{North: 270}, HeightM: 30}, {At: geo.Vec{North: 270, East: 170}, HeightM: 40}}
		s.launch()
		s.requireLandedAt(geo.Vec{})
		require.Empty(t, s.Actions())
		require.Empty(t, s.heard(""))
		require.Empty(t, s.Commands(0))
	})
}

func TestAFenceFromAFileStopsTheAircraftAndAnUnansweredHoldReturns(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		box := flight.Box(-200, 200, -200, 200)
		s.cfg.Fence.KeepIn = []string{s.zoneFile(box)}
		s.launch()
		s.Fence = []aircraft.Shape{{Polygon: box}}
		s.requireLandedAt(geo.Vec{})
		require.Equal(t, []string{"hold/fence", "return/hold_unanswered", "continue/none"}, s.Actions())
		require.InDelta(t, 12, s.ClosestM, 4)
	})
}

func TestAFenceEditedInFlightIsNoticed(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.fenceAt(4000)
		s.cruiseTo(100)
		s.Fence = []aircraft.Shape{{Polygon: flight.Box(-200, 250, -200, 200)}}
		s.UploadFence(s.Fence)
		s.requireLandedAt(geo.Vec{})
		require.Positive(t, s.ClosestM)
	})
}

func TestStreamsAreAskedForAgain(t *testing.T) {
	for name, lose := range map[string]func(*story){
		"after a reboot": func(s *story) { s.Reboot(); s.For(minute); s.Launch() },
		"when they slow": func(s *story) { s.Launch(); s.ForgetStreams() },
	} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, s *story) {
				s.fenceAt(200)
				s.start()
				s.For(2 * minute)
				lose(s)
				s.requireLandedAt(geo.Vec{})
				require.Positive(t, s.ClosestM)
			})
		})
	}
}

func TestCopter47ParametersAreRead(t *testing.T) {
	returnAtM := func(copter47 bool) float64 {
		s := newStory(t, aircraft.ArduPilot)
		s.spec.Copter47, s.spec.SpeedMPS, s.spec.Battery.CapacityMAh = copter47, 5, 1500
		s.launch()
		s.awaitAction("return/energy", 10*minute)
		return s.Truth().Position.North
	}
	require.InDelta(t, returnAtM(false), returnAtM(true), 1)
}

func TestADegradedPositionSlowsTheAircraftUntilItRecovers(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.cruiseTo(100)
		s.SetGPSError(4)
		s.For(20 * second)
		require.InDelta(t, 3, s.Truth().Velocity.Len(), 0.5)
		s.SetGPSError(0)
		s.For(25 * second)
		require.InDelta(t, 10, s.Truth().Velocity.Len(), 0.5)
		require.Equal(t, []string{"slow/position_degraded", "continue/none"}, s.Actions())
	})
}

func TestAHoldForPositionIsResumedOnlySoOften(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.cfg.Position.MaxResumes = 2
		s.cruiseTo(100)
		for _, wantMPS := range []float64{10, 10, 0} {
			s.SetGPS(false)
			s.For(3 * second)
			s.SetGPS(true)
			s.For(20 * second)
			require.InDelta(t, wantMPS, s.Truth().Velocity.Len(), 1)
		}
		s.requireLandedAt(geo.Vec{})
	})
}

func TestALostFixStopsTheAircraftWhileItStillCan(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.cruiseTo(300)
		s.SetGPS(false)
		s.finish()
		require.Less(t, s.Truth().Position.North, 300+55.0)
		require.Contains(t, s.Actions(), "land/position_lost")
		require.NotEmpty(t, s.heard("MAYDAY no GPS: landing"))
		require.Len(t, s.Commands(0), 1, "the autopilot's own landing is left alone")
	})
}

func TestAGlitchAcrossTheFenceCausesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.spec.Fence = []aircraft.Shape{{Polygon: flight.Box(-200, 4000, -50, 50)}}
		s.cruiseTo(200)
		s.GlitchGPS(geo.Vec{East: 80})
		s.For(second)
		s.GlitchGPS(geo.Vec{})
		s.For(20 * second)
		require.Empty(t, s.Commands(0))
	})
}

func TestADrainingBatteryBringsTheAircraftHome(t *testing.T) {
	for name, sensors := range map[string]aircraft.Sensors{"current": aircraft.VoltageAndCurrent, "voltage only": aircraft.VoltageOnly} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, s *story) {
				s.spec.Battery, s.spec.Mission = aircraft.Battery{Sensors: sensors}, north(20000)
				s.launch()
				s.requireLandedAt(geo.Vec{})
				require.Equal(t, "return/energy", s.Actions()[0])
			})
		})
	}
}

func TestADiversionGoesToARallyPointAndReportsItsProgress(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		rally := geo.Vec{North: 2000, East: 400}
		s.spec.Rally = []geo.Vec{rally}
		s.cruiseTo(2000)
		s.SetPackResistance(7.5)
		s.drainTo(0.45)
		s.awaitAction("divert/battery_fault", 10*second)
		s.requireLandedAt(rally)
		require.NotEmpty(t, s.heard("PAN-PAN battery failing: diverting"))
		require.Regexp(t, `^PAN-PAN at 47\.\d{5},8\.\d{5} battery \d+%$`, s.heard("PAN-PAN at")[0])
		require.Regexp(t, `^PAN-PAN \d+ s to land at rally 1$`, s.heard("to land at")[0])
		require.Len(t, s.heard("PAN-PAN over"), 1)
	})
}

func TestLostThrustIsAMaydayThatRepeatsAndCloses(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.spec.Mission[0].HeightM = 90
		s.cruiseTo(200)
		s.SetThrust(0.95)
		s.awaitAction("land/thrust_lost", 10*second)
		s.SetThrust(1)
		s.finish()

		var at []time.Duration
		for _, sent := range s.Frames {
			if text, ok := sent.Message.(*common.MessageStatustext); ok && strings.HasPrefix(text.Text, "MAYDAY no thrust: landing 47.") {
				require.Equal(t, common.MAV_SEVERITY_EMERGENCY, text.Severity)
				at = append(at, sent.At)
			}
		}
		require.Equal(t, second, at[1]-at[0])
		require.Equal(t, 10*second, at[len(at)-1]-at[len(at)-2])
		lines := s.heard("")
		require.Equal(t, "MAYDAY over: aircraft is on the ground", lines[len(lines)-1])
	})
}

func TestWindOverTheLimitReturns(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.spec.WindEstimate = true
		s.cfg.Weather.MaxWindMPS = 6
		s.cruiseTo(200)
		s.SetWind(geo.Vec{East: 8})
		s.awaitAction("return/wind", minute)
		require.NotEmpty(t, s.Commands(s.Now))
		s.requireLandedAt(geo.Vec{})
	})
}

func TestAGroundStationNeverHeardIsOnlyAnnounced(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.start()
		s.SetGroundStation(false)
		s.Launch()
		s.For(minute)
		require.Empty(t, s.Actions())
		require.Equal(t, "no_ground_station", s.Events[len(s.Events)-1].Cause)
	})
}

func TestAnAircraftBlownFarOutsideIsLanded(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.spec.Airframe.HighDrag = true
		s.fenceAt(200)
		s.cruiseTo(100)
		s.SetWind(geo.Vec{North: 18})
		s.awaitAction("land/far_outside", 2*minute)
		require.Less(t, s.ClosestM, -100.0)
		s.finish()
	})
}

func TestOurTrafficFitsARadio(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.fenceAt(4000)
		s.cruiseTo(1500)
		s.drainTo(0.08)
		s.finish()
		perSecond := map[time.Duration]int{}
		for _, sent := range s.Frames {
			perSecond[sent.At/second] += len(sent.Raw)
		}
		for at, bytes := range perSecond {
			require.Less(t, bytes, 5760/2, "in second %d", at)
		}
	})
}

func TestTheDemoShowsEachIncidentBothWays(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	require.NoError(t, Demo(&out))
	_, table, _ := strings.Cut(out.String(), "Outcomes")
	require.Regexp(t, `Fence approach +went 2\d\.\d m outside +stayed 1\d\.\d m inside`, table)
	require.Regexp(t, `Battery runs low +landed \d+ m from home +landed at home`, table)
	require.Regexp(t, `Diversion +landed \d+ m from home +landed [0-2]\.\d m from the landing zone\n.*PAN-PAN heard`, table)
	require.Regexp(t, `Mayday landing +fell \d+ m from home +landed \d+ m from home\n.*MAYDAY heard`, table)
}
