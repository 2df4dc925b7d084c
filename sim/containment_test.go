package sim

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// sweepStride is a prime, so that a sample meets every value of each dimension.
func sweepStride() int {
	if *wholeSweeps {
		return 1
	}
	return 23
}

func bearing(degrees, metres float64) geo.Vec {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return geo.Vec{East: sin, North: cos}.Scale(metres)
}

func level(points ...geo.Vec) (mission []scenario.Point) {
	for _, point := range points {
		mission = append(mission, scenario.At(point, 15))
	}
	return mission
}

type approach struct {
	name    string
	fence   scenario.Zone
	mission []scenario.Point
}

func approaches() (all []approach) {
	edgeAt := func(northM float64) scenario.Zone {
		return scenario.Zone{Box: &scenario.Box{South: -2000, North: northM, West: -2000, East: 2000}}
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
	wedge := []scenario.Point{{East: -200, North: -100}, {North: 250}, {East: 200, North: -100}}
	notch := []scenario.Point{{East: -300, North: -99}, {East: -300, North: 500}, {East: -40, North: 500}, {North: 200}, {East: 40, North: 500}, {East: 300, North: 500}, {East: 300, North: -99}}
	north := level(geo.Vec{North: 600})
	return append(all,
		approach{"into a corner", scenario.Zone{Polygon: wedge}, north},
		approach{"at a concave corner", scenario.Zone{Polygon: notch}, north},
		approach{"out of a circle", scenario.Zone{Centre: scenario.Point{East: 150}, RadiusM: 250}, north},
		approach{"at a small circle", scenario.Zone{KeepOut: true, Centre: scenario.Point{North: 250, East: 3}, RadiusM: 8}, north})
}

func (a approach) flownAt(firmware aircraft.Firmware, speedMPS float64, wind scenario.Point, roundTrip time.Duration) scenario.Scenario {
	// PX4 would not take off while it held a fence that forbids a waypoint.
	outside := func(p scenario.Point) bool { return scenario.ClearanceM([]scenario.Zone{a.fence}, p) < 0 }
	a.fence.InFile = firmware == aircraft.PX4 && slices.ContainsFunc(a.mission, outside)
	s := scenario.Scenario{
		Title:    fmt.Sprintf("%s, %g m/s, wind %v, round trip %v", a.name, speedMPS, wind.Vec(), roundTrip),
		Firmware: firmware, Home: scenario.Home{HeightM: 489}, Vehicle: scenario.Vehicle{SpeedMPS: speedMPS},
		Wind: wind, Mission: a.mission, Fence: []scenario.Zone{a.fence}, Link: scenario.Link{Delay: roundTrip / 2},
		Steps: []scenario.Step{
			{When: scenario.Check{Action: "hold/fence"}, Within: 10 * time.Minute},
			{After: 15 * time.Second, Expect: scenario.Check{Measures: map[string]scenario.Range{"closest_m": scenario.Over(0)}}},
		},
		EndsInFlight: true,
	}
	if headOn := a.name == "steady at 0 degrees" && speedMPS <= 12; headOn {
		s.Expect.Measures = map[string]scenario.Range{"closest_m": scenario.Between(0, config.Default().Fence.BufferM+8)}
	}
	return s
}

// See https://github.com/ArduPilot/ardupilot/pull/25875 and https://github.com/PX4/PX4-Autopilot/pull/19112.
func TestNoApproachCrossesTheFence(t *testing.T) {
	t.Parallel()
	for _, firmware := range firmwares {
		t.Run(string(firmware), func(t *testing.T) {
			t.Parallel()
			runs, leastM := 0, math.Inf(1)
			for _, a := range approaches() {
				for _, speedMPS := range []float64{2, 5, 10, 12, 15, 20} {
					for _, wind := range []scenario.Point{{}, {North: 8}, {East: 8}, {North: -8}} {
						for _, roundTrip := range []time.Duration{0, 300 * time.Millisecond, 600 * time.Millisecond} {
							if runs++; runs%sweepStride() == 0 {
								result := scenario.Fly(builtInWorld(), a.flownAt(firmware, speedMPS, wind, roundTrip), scenario.Options{})
								requirePassed(t, result)
								leastM = min(leastM, result.ClosestM)
							}
						}
					}
				}
			}
			t.Logf("%d runs, closest %.1f m", runs/sweepStride(), leastM)
		})
	}
}
