package sitl

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

const (
	gravity = 9.80665
	// ArduCopter's stock simulated frame stays under this airspeed.
	stockFrameMPS = 11.0
)

func cannot(format string, args ...any) error {
	return fmt.Errorf("%w %s", scenario.ErrCannotInject, fmt.Sprintf(format, args...))
}

func (s *SITL) isPX4() bool { return s.Firmware() == aircraft.PX4 }

// checkVehicle returns an error if this SITL cannot be configured as the scenario's aircraft.
func (s *SITL) checkVehicle(flight scenario.Scenario) error {
	v, px4, now := flight.Vehicle, s.isPX4(), s.station.snapshot()
	enabled, stated := flight.Spec().Params["FENCE_ENABLE"]
	enforced := !stated || enabled != 0
	for _, difference := range []struct {
		exists bool
		what   string
	}{
		{v.SystemID != 0 && v.SystemID != now.system, "another system id"},
		{!s.version.suits(flight), "another version of the firmware than " + s.version.String()},
		{px4 && leavesStoredFence(flight), "a waypoint outside the autopilot's fence: PX4 starts no such mission; try in_file"},
		{!px4 && enforced && scenario.ClearanceM(storedFence(flight), scenario.Point{}) < 0, "a take-off outside the autopilot's fence: ArduCopter will not arm there; try in_file"},
		{slices.ContainsFunc(flight.Mission, func(p scenario.Point) bool { return p.Up < 0 }), "a flight below home: the field is level"},
	} {
		if difference.exists {
			return cannot("%s", difference.what)
		}
	}
	return nil
}

// checkFrame returns an error if ArduCopter's frame had too much drag for the scenario. Only a flight shows that,
// since no parameter says which frame was loaded.
func checkFrame(result *scenario.Result) error {
	flight := &result.Scenario
	if flight.Firmware != aircraft.ArduPilot || flight.Vehicle.HighDrag || flight.Vehicle.SpeedMPS <= stockFrameMPS {
		return nil
	}
	isFast := func(s scenario.Sample) bool { return s.Velocity.Sub(flight.Wind.Vec()).Len() > stockFrameMPS }
	if slices.ContainsFunc(result.Samples, isFast) {
		return nil
	}
	return cannot("%g m/s: this frame stayed under %g; load one with less drag", flight.Vehicle.SpeedMPS, stockFrameMPS)
}

func storedFence(flight scenario.Scenario) []scenario.Zone {
	return slices.DeleteFunc(slices.Clone(flight.Fence), func(z scenario.Zone) bool { return z.InFile })
}

func leavesStoredFence(flight scenario.Scenario) bool {
	stored := slices.DeleteFunc(storedFence(flight), func(z scenario.Zone) bool {
		return scenario.ClearanceM([]scenario.Zone{z}, scenario.Point{}) < 0 // PX4 drops a shape that home breaches
	})
	return slices.ContainsFunc(slices.Concat(flight.Mission, flight.Ending()), func(p scenario.Point) bool { return scenario.ClearanceM(stored, p) < 0 })
}

// settings are the parameters that make the SITL into the scenario's aircraft.
func (s *SITL) settings(spec aircraft.Spec) ([]setting, error) {
	build := s.copterSettings
	if s.isPX4() {
		build = s.px4Settings
	}
	settings, err := build(spec)
	isStandIns := func(s setting) bool { return aircraft.DescribesPack(s.name) }
	return append(settings, slices.DeleteFunc(sorted(s.atThisField(spec)), isStandIns)...), err
}

// atThisField returns the scenario's parameters, with a ceiling above sea level moved to the height of the SITL's field.
func (s *SITL) atThisField(spec aircraft.Spec) map[string]float64 {
	const aboveSea = 0
	params := maps.Clone(spec.Params)
	if datum, stated := params["FENCE_ALT_MAX_TP"]; stated && datum == aboveSea {
		params["FENCE_ALT_MAX"] += float64(s.station.snapshot().truth.place.Height - spec.Home.Height)
	}
	return params
}

func sorted(values map[string]float64) (settings []setting) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		settings = append(settings, setting{name, values[name]})
	}
	return settings
}

func (s *SITL) px4Settings(spec aircraft.Spec) ([]setting, error) {
	dragPerS := 0.3
	if spec.Airframe.HighDrag {
		dragPerS = 1
	}
	massKg, err := s.params.get(s.ctx, "SIH_MASS")
	settings := []setting{
		{"MPC_XY_VEL_MAX", max(spec.SpeedMPS, 12)}, {"MPC_XY_CRUISE", spec.SpeedMPS},
		{"SIH_KDV", dragPerS * massKg},
		{"MPC_TKO_RAMP_T", 0.5}, // steps are timed from the launch, so it must lift off as soon as the built-in aircraft
	}
	if spec.Wind != (geo.Vec{}) { // older simulators have none
		settings = append(settings, px4Wind(spec.Wind)...)
	}
	if spec.WindEstimate { // SIH's drag is all linear, and the default wind noise takes minutes to follow a change
		settings = append(settings, []setting{
			{"EKF2_MCOEF", dragPerS}, {"EKF2_BCOEF_X", 0}, {"EKF2_BCOEF_Y", 0}, {"EKF2_WIND_NSD", 0.2}, {"EKF2_DRAG_CTRL", 1},
		}...)
	}
	return append(settings, px4PackSettings...), err
}

// px4Wind states a wind by where it comes from, as SIH does.
func px4Wind(velocity geo.Vec) []setting {
	return []setting{{"SIH_WIND_N", -velocity.North}, {"SIH_WIND_E", -velocity.East}}
}

func (s *SITL) copterSettings(spec aircraft.Spec) ([]setting, error) {
	settings := []setting{
		{"WP_SPD", spec.SpeedMPS},
		{"FENCE_TYPE", 5}, {"FENCE_ENABLE", float64(min(len(spec.Fence), 1))}, // the ceiling and the shapes
	}
	if spec.WindEstimate { // the stock frame's drag, as the SITL prints it when it starts
		settings = append(settings, setting{"EK3_DRAG_BCOEF_X", 17.2}, setting{"EK3_DRAG_BCOEF_Y", 17.2}, setting{"EK3_DRAG_MCOEF", 0.209})
		settings = append(settings, setting{"EK3_WIND_P_NSE", 1}) // by default it rejects a sudden wind for over a minute
	}
	return slices.Concat(settings, copterPackSettings, copterWind(spec.Wind)), nil
}

func copterWind(velocity geo.Vec) []setting {
	const sameAtAnyHeight = 1
	fromDeg := math.Atan2(velocity.East, velocity.North)*180/math.Pi + 180
	if velocity == (geo.Vec{}) {
		return []setting{{"SIM_WIND_SPD", 0}}
	}
	return []setting{{"SIM_WIND_T", sameAtAnyHeight}, {"SIM_WIND_DIR", fromDeg}, {"SIM_WIND_SPD", velocity.Len()}}
}

// copterThrust scales every motor's pulse, so that full throttle lifts a share of the weight.
func copterThrust(share float64) []setting {
	// The stock frame's hover thrust, and its motors' curve and range of pulses.
	const hover, expo, spinMin, spinMax, allMotors = 0.39, 0.65, 0.15, 0.95, 0b1111
	if share >= 1 {
		return []setting{{"SIM_ENGINE_FAIL", 0}}
	}
	throttle := (math.Sqrt((1-expo)*(1-expo)+4*expo*share*hover) - (1 - expo)) / (2 * expo)
	return []setting{{"SIM_ENGINE_MUL", (spinMin + throttle*(spinMax-spinMin)) / spinMax}, {"SIM_ENGINE_FAIL", allMotors}}
}

// faultSettings are the parameters that bring about an act, if any do.
func (s *SITL) faultSettings(act scenario.Act) ([]setting, error) {
	px4 := s.isPX4()
	switch kind := act.Kind; {
	case kind == scenario.SetParams:
		return sorted(act.Values), nil
	case px4 && kind == scenario.GPSLost:
		return []setting{{"SIM_GPS_USED", 0}}, nil
	case px4 && kind == scenario.GPSBack:
		return []setting{{"SIM_GPS_USED", 10}}, nil
	case px4 && kind == scenario.Thrust:
		const motors, healthyN = 4, 5
		if act.Value >= 1 {
			return []setting{{"SIH_T_MAX", healthyN}}, nil
		}
		massKg, err := s.params.get(s.ctx, "SIH_MASS")
		return []setting{{"SIH_T_MAX", act.Value * massKg * gravity / motors}}, err
	case px4 && kind == scenario.SetWind:
		return px4Wind(act.Point.Vec()), nil
	case px4:
	case kind == scenario.GPSLost:
		return []setting{{"SIM_GPS1_ENABLE", 0}}, nil
	case kind == scenario.GPSBack:
		return []setting{{"SIM_GPS1_ENABLE", 1}}, nil
	case kind == scenario.GPSError:
		return []setting{{"SIM_GPS1_ACC", max(act.Value, 0.3)}}, nil
	case kind == scenario.GPSGlitch:
		from := s.station.snapshot().truth.place.Point
		to := geo.Move(from, act.Point.Vec())
		return []setting{{"SIM_GPS1_GLTCH_X", to.Lat() - from.Lat()}, {"SIM_GPS1_GLTCH_Y", to.Lon() - from.Lon()}}, nil
	case kind == scenario.Thrust:
		return copterThrust(act.Value), nil
	case kind == scenario.SetWind:
		return copterWind(act.Point.Vec()), nil
	}
	return nil, cannot("%s", act.Kind)
}
