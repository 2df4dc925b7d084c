package sim

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
)

func bearing(degrees, metres float64) geo.Vec {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return geo.Vec{East: sin, North: cos}.Scale(metres)
}

func level(points ...geo.Vec) (mission []aircraft.Waypoint) {
	for _, point := range points {
		mission = append(mission, aircraft.Waypoint{At: point, HeightM: 15})
	}
	return mission
}

type approach struct {
	name    string
	fence   []aircraft.Shape
	mission []aircraft.Waypoint
}

func approaches() (all []approach) {
	edgeAt := func(northM float64) []aircraft.Shape {
		return []aircraft.Shape{{Polygon: flight.Box(-2000, northM, -2000, 2000)}}
	}
	for _, angle := range []float64{0, 45, 75} {
		all = append(all, approach{fmt.Sprintf("steady at %g degrees", angle), edgeAt(bearing(angle, 250).North), level(bearing(angle, 900))})
	}
	for _, gapM := range []float64{15, 25, 40, 60} {
		all = append(all, approach{fmt.Sprintf("accelerating from %g m", gapM), edgeAt(gapM), level(geo.Vec{North: 500})})
		for _, turn := range []float64{20, 45, 90} {
			corner := bearing(turn, 200)
			all = append(all, approach{fmt.Sprintf("turning %g degrees at %g m", turn, gapM), edgeAt(corner.North + gapM), level(corner, corner.Add(geo.Vec{North: 500}))})
		}
	}
	wedge := []geo.Vec{{East: -200, North: -100}, {North: 250}, {East: 200, North: -100}}
	notch := []geo.Vec{{East: -300, North: -99}, {East: -300, North: 500}, {East: -40, North: 500}, {North: 200}, {East: 40, North: 500}, {East: 300, North: 500}, {East: 300, North: -99}}
	return append(all,
		approach{"into a corner", []aircraft.Shape{{Polygon: wedge}}, level(geo.Vec{North: 600})},
		approach{"at a concave corner", []aircraft.Shape{{Polygon: notch}}, level(geo.Vec{North: 600})},
		approach{"out of a circle", []aircraft.Shape{{Centre: geo.Vec{East: 150}, RadiusM: 250}}, level(geo.Vec{North: 600})},
		approach{"at a small circle", []aircraft.Shape{{KeepOut: true, Centre: geo.Vec{North: 250, East: 3}, RadiusM: 8}}, level(geo.Vec{North: 600})})
}

func (s *story) flyAt(speedMPS float64, wind geo.Vec, roundTrip time.Duration) {
	s.spec.SpeedMPS, s.spec.Wind = speedMPS, wind
	s.param("MPC_XY_VEL_MAX", max(speedMPS, 12), "ANGLE_MAX", 3000)
	s.start()
	s.Link = &flight.Wire{Delay: roundTrip / 2}
	s.Launch()
}

func TestNoApproachCrossesTheFence(t *testing.T) {
	onBoth(t, func(t *testing.T, outer *story) {
		runs, leastM := 0, math.Inf(1)
		for _, a := range approaches() {
			for _, speedMPS := range []float64{2, 5, 10, 12, 15, 20} {
				for _, wind := range []geo.Vec{{}, {North: 8}, {East: 8}, {North: -8}} {
					for _, delay := range []time.Duration{0, 300 * time.Millisecond, 600 * time.Millisecond} {
						if runs++; runs%sweepStride() != 0 {
							continue
						}
						s := quietStory(t, outer.spec.Firmware)
						s.spec.Fence, s.spec.Mission = a.fence, a.mission
						s.flyAt(speedMPS, wind, delay)
						s.awaitAction("hold/fence", 10*minute)
						s.For(15 * second)
						leastM = min(leastM, s.ClosestM)
						name := fmt.Sprintf("%s, %g m/s, wind %v, round trip %v: %.1f m", a.name, speedMPS, wind, delay, s.ClosestM)
						if headOn := a.name == "steady at 0 degrees" && speedMPS <= 12; s.ClosestM <= 0 || headOn && s.ClosestM > s.cfg.Fence.BufferM+8 {
							t.Error(name)
						}
					}
				}
			}
		}
		t.Logf("%d runs, closest %.1f m", runs/sweepStride(), leastM)
	})
}

func TestNoClimbCrossesTheCeiling(t *testing.T) {
	onBoth(t, func(t *testing.T, outer *story) {
		for _, climbMPS := range []float64{1, 3, 5} {
			for _, ceilingM := range []float64{15, 60} {
				for _, delay := range []time.Duration{0, 600 * time.Millisecond} {
					s := quietStory(t, outer.spec.Firmware)
					s.spec.Mission[0].HeightM, s.cfg.Fence.CeilingM = 200, geo.AboveHome(ceilingM)
					s.param("MPC_Z_V_AUTO_UP", climbMPS, "WPNAV_SPEED_UP", 100*climbMPS)
					s.flyAt(10, geo.Vec{}, delay)
					s.For(80 * second)
					require.Less(t, s.HighestM, ceilingM, "at %g m/s, round trip %v", climbMPS, delay)
				}
			}
		}
	})
}

func TestASurveyThatTurns20MetresInsideIsLeftAlone(t *testing.T) {
	onBoth(t, func(t *testing.T, outer *story) {
		for _, laneM := range []float64{20, 50} {
			for _, wind := range []geo.Vec{{}, {East: 5}, {North: 5}} {
				s := quietStory(t, outer.spec.Firmware)
				s.spec.Mission = level(geo.Vec{North: 200}, geo.Vec{North: 200, East: laneM}, geo.Vec{East: laneM}, geo.Vec{East: 2 * laneM}, geo.Vec{North: 200, East: 2 * laneM})
				s.spec.Fence = []aircraft.Shape{{Polygon: flight.Box(-20, 220, -20, 2*laneM+20)}}
				s.flyAt(10, wind, 0)
				s.requireLandedAt(geo.Vec{})
				require.Empty(t, s.Actions(), "lanes of %g m, wind %v: %v", laneM, wind, s.Events)
			}
		}
	})
}

func TestFlyingAlongAnEdgeFromTwoMetresInsideCausesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.spec.Fence = []aircraft.Shape{{Polygon: flight.Box(-100, 400, -2, 300)}}
		s.spec.Mission = level(geo.Vec{North: 200}, geo.Vec{North: 200, East: 200})
		s.launch()
		s.requireLandedAt(geo.Vec{})
		require.Empty(t, s.Actions())
	})
}

var roundTheBlock = level(geo.Vec{East: 200}, geo.Vec{North: 400, East: 200}, geo.Vec{North: 400}, geo.Vec{North: 3000})

func TestAReturnGoesRoundAKeepOut(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.spec.Fence = []aircraft.Shape{{KeepOut: true, Polygon: flight.Box(150, 250, -80, 150)}}
		s.spec.Mission = roundTheBlock
		s.cruiseTo(500)
		s.SetGroundStation(false)
		s.requireLandedAt(geo.Vec{})
		require.Greater(t, s.ClosestM, 7.0)
		require.Equal(t, []string{"return/ground_station", "continue/none"}, s.Actions())
	})
}

func TestA13SomeoneElsesReturnThroughAKeepOutIsReplaced(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.spec.Fence, s.spec.Mission = []aircraft.Shape{{KeepOut: true, Polygon: flight.Box(150, 250, -80, 150)}}, roundTheBlock
		s.cruiseTo(500)
		s.SelectReturn()
		s.requireLandedAt(geo.Vec{})
		require.Greater(t, s.ClosestM, 7.0)
		require.Equal(t, "return/illegal_return", s.Actions()[0])
	})
}

func TestAnAircraftLeftOutsideByAnEditIsBroughtBackIn(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.fenceAt(4000)
		s.cruiseTo(400)
		s.UploadFence([]aircraft.Shape{{Polygon: flight.Box(-200, 300, -200, 200)}})
		s.await("the way in", minute, func(t aircraft.Truth) bool { return t.Position.North < 292 })
		require.InDelta(t, 0, s.Truth().Position.East, 3)
		s.requireLandedAt(geo.Vec{})
		require.NotContains(t, s.Actions(), "land/far_outside")
	})
}

func TestAnAircraftAboveALoweredCeilingIsBroughtDown(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *story) {
		s.spec.Mission[0].HeightM = 60
		s.cruiseTo(100)
		s.cfg.Fence.CeilingM = 40
		s.restartSupervisor()
		s.await("the way down", 40*second, func(t aircraft.Truth) bool { return t.HeightM < 37 })
		s.requireLandedAt(geo.Vec{})
	})
}

func TestAReturnFollowsAMovedHome(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *story) {
		s.cruiseTo(600)
		s.SetGroundStation(false)
		s.For(30 * second)
		s.MoveHome(geo.Vec{East: 150})
		s.requireLandedAt(geo.Vec{East: 150})
	})
}

func TestWithHomeCutOffAnotherSiteIsUsed(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.fenceAt(4000)
		s.landingZone("meadow", geo.Vec{North: 700, East: 100})
		s.landingZone("yard", geo.Vec{North: 250})
		s.cruiseTo(500)
		s.UploadFence(append(s.spec.Fence, aircraft.Shape{KeepOut: true, Polygon: flight.Box(200, 300, -500, 500)}))
		s.For(15 * second)
		s.SetGroundStation(false)
		s.requireLandedAt(geo.Vec{North: 700, East: 100})
		require.Contains(t, fmt.Sprint(s.Events), "not used: yard")
		require.Contains(t, fmt.Sprint(s.Events), "No legal route home")
	})
}

// Each zone lies across the mission, which is flown at 30 m on 1 June 2026 by GNSS time.
func TestAZoneAppliesOnlyAtItsHeightsAndDates(t *testing.T) {
	for name, c := range map[string]struct {
		floorM, ceilingM float64
		until            string
		stops            bool
	}{
		"in force": {0, 120, "2026", true}, "expired": {0, 120, "2025", false},
		"overhead": {50, 120, "2026", false}, "just overhead": {32, 120, "2026", true}, "below": {0, 20, "2026", false},
	} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, s *story) {
				centre := geo.Move(s.spec.Home.Point, geo.Vec{North: 300})
				s.cfg.Fence.KeepOut = []string{s.file("zones.json", fmt.Sprintf(`{"UASZoneList": [{"identifier": "Z1", "name": "Z1", "restriction": "PROHIBITED",
					"applicability": [{"permanent": "NO", "startDateTime": "2025-01-01T00:00:00Z", "endDateTime": "%s-12-31T00:00:00Z"}],
					"geometry": [{"uomDimensions": "M", "lowerLimit": %g, "lowerVerticalReference": "AGL", "upperLimit": %g, "upperVerticalReference": "AGL",
					"horizontalProjection": {"type": "Circle", "center": [%f, %f], "radius": 60}}]}]}`, c.until, c.floorM, c.ceilingM, centre.Lon(), centre.Lat()))}
				s.launch()
				s.For(60 * second)
				require.Equal(t, c.stops, s.Truth().Position.North < 240)
				require.Equal(t, c.stops, len(s.Actions()) > 0)
			})
		})
	}
}

func TestWithNoLegalSiteAReturnBecomesALanding(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.fenceAt(4000)
		s.cruiseTo(500)
		s.UploadFence(append(s.spec.Fence, aircraft.Shape{KeepOut: true, Polygon: flight.Box(200, 300, -500, 500)}))
		s.SetGroundStation(false)
		s.awaitAction("land/no_site", minute)
		s.finish()
		require.Greater(t, s.Truth().Position.North, 500.0)
	})
}
