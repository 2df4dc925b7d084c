package policy

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
)

const (
	namedPrefix   = "named."
	maxNamedBytes = 10 // NAMED_VALUE_FLOAT's

	// The messages behind these are asked for only if a rule reads them, to spare the link.
	vibration, rangefinderHeight = "vibration_mps2", "rangefinder_height_m"
)

// aircraft is where the blackboard's numbers come from.
type aircraft struct {
	vehicle   *mavlink.Vehicle
	situation *assess.Situation
}

// Values lists every number that a rule can read, but for the named values. NaN is unknown.
func (p *Policy) Values(yield func(name string, x float64) bool) {
	for name, read := range values {
		if x, _ := read(p.aircraft); !yield(name, x) {
			return
		}
	}
}

// value reads a number for the blackboard, with the time of the sample behind it. NaN from a recent sample means
// that there is nothing to measure, such as a fence or ground within range.
type value func(aircraft) (x float64, sampledAt time.Duration)

var values = map[string]value{
	"height_m": func(a aircraft) (float64, time.Duration) {
		return a.sampled(float64(a.situation.Motion.AboveHome), true)
	},
	"height_agl_m": func(a aircraft) (float64, time.Duration) {
		return a.sampled(a.situation.HeightAGLM, a.situation.Navigable())
	},
	"climb_mps": func(a aircraft) (float64, time.Duration) { return a.sampled(a.situation.Motion.ClimbMPS, true) },
	"speed_mps": func(a aircraft) (float64, time.Duration) {
		return a.sampled(a.situation.Motion.Velocity.Len(), a.situation.Navigable())
	},
	"home_distance_m": func(a aircraft) (float64, time.Duration) {
		home := a.situation.Map.Source.Home.Point
		return a.sampled(geo.DistanceM(home, a.situation.Motion.Point), a.situation.Navigable() && geo.Valid(home))
	},
	"fence_distance_m": func(a aircraft) (float64, time.Duration) {
		return a.sampled(a.situation.Clearance.Metres, a.situation.Navigable())
	},
	"battery_pct":     func(a aircraft) (float64, time.Duration) { return a.gauged(100 * a.situation.BatteryLeft) },
	"hover_left_s":    func(a aircraft) (float64, time.Duration) { return a.gauged(a.situation.HoverLeftS) },
	"energy_margin_s": func(a aircraft) (float64, time.Duration) { return a.gauged(a.situation.MarginS) },
	"battery_v": func(a aircraft) (float64, time.Duration) {
		pack := a.vehicle.Battery()
		return assess.KnownIf(pack.Known, pack.Value.VoltageV), pack.At
	},
	"wind_mps": func(a aircraft) (float64, time.Duration) {
		wind := &a.vehicle.Wind
		return assess.KnownIf(wind.Known, wind.Value.Len()), wind.At
	},
	// The heartbeat dates it, as the time is known without a position, but not without word that the aircraft still flies.
	"flight_time_s": func(a aircraft) (float64, time.Duration) { return a.situation.FlightTimeS, a.vehicle.Status.At },
	"satellites": func(a aircraft) (float64, time.Duration) {
		gnss := &a.vehicle.GNSS
		return assess.KnownIf(gnss.Known, gnss.Value.Satellites), gnss.At
	},
	"position_error_m": func(a aircraft) (float64, time.Duration) { return valueOf(&a.situation.ReportedErrorM) },
	vibration:          func(a aircraft) (float64, time.Duration) { return valueOf(&a.vehicle.VibrationMPS2) },
	rangefinderHeight: func(a aircraft) (float64, time.Duration) {
		if a.vehicle.RangeLost || !a.vehicle.RangeM.Known {
			return math.NaN(), a.vehicle.RangeHeardAt
		}
		return a.vehicle.RangeHeightM(), a.vehicle.RangeM.At
	},
}

func valueOf(r *mavlink.Reading[float64]) (float64, time.Duration) {
	return assess.KnownIf(r.Known, r.Value), r.At
}

// sampled adds the timestamp to a value that is computed from each position.
func (a aircraft) sampled(x float64, usable bool) (float64, time.Duration) {
	s := a.situation
	return assess.KnownIf(usable && s.StatusFresh && s.PositionFresh && geo.Valid(s.Motion.Point), x), a.vehicle.Motion.At
}

// gauged does the same for a value that also depends on the last battery report.
func (a aircraft) gauged(x float64) (float64, time.Duration) {
	x, at := a.sampled(x, true)
	return x, min(at, a.vehicle.Battery().At)
}

// feed keeps an entry up to date.
type feed struct {
	name  string
	entry *bt.Entry[float64]
	read  value
	// A source that is silent for longer than this leaves a rule blind.
	maxAge time.Duration
}

// feedInputs has the core supply the values that a leaf reads. Others are never worked out.
func (p *Policy) feedInputs(s *bt.Spec) {
	for _, port := range s.Model.Ports {
		name, _ := s.EntryName(port.Name)
		read := values[name]
		switch name {
		case vibration:
			p.vehicle.RequestVibration()
		case rangefinderHeight:
			p.vehicle.RequestRange()
		}
		if named, found := strings.CutPrefix(name, namedPrefix); found {
			reading := p.vehicle.NamedValue(named)
			read = func(aircraft) (float64, time.Duration) { return valueOf(reading) }
		}
		if read != nil {
			p.feeds = append(p.feeds, feed{name, s.Entry(p.values, port.Name), read, maxAgeOf(s)})
		}
	}
}

// SilentValue names a value that a rule reads, and whose source had fallen silent at the last JudgeRules. It is "" if there is none.
func (p *Policy) SilentValue() string { return p.silentValue }

func (p *Policy) updateValues(now time.Duration) {
	p.silentValue = ""
	for _, f := range p.feeds {
		x, sampledAt := f.read(p.aircraft)
		if p.situation.Flying && p.situation.StatusFresh && now-sampledAt > f.maxAge {
			p.silentValue = f.name
		}
		if math.IsNaN(x) {
			f.entry.Clear()
		} else {
			f.entry.Set(sampledAt, x)
		}
	}
}

// checkEntries refuses to read an entry that nothing writes, as a rule on it could never
// trip, and to write one of the core's.
func checkEntries(root *bt.Spec) error {
	written := map[string]bool{}
	for _, portType := range []bt.PortType{bt.Output, bt.Input} {
		for _, s := range root.All() {
			if s.Model == nil {
				continue
			}
			for _, port := range s.Model.Ports {
				if name, isEntry := s.EntryName(port.Name); isEntry && port.Type == portType {
					if fault := entryFault(name, portType, written); fault != "" {
						return fmt.Errorf("%s: %s: %s: %s", s.Place, s, port.Name, fault)
					}
					written[name] = true
				}
			}
		}
	}
	return nil
}

func entryFault(name string, use bt.PortType, written map[string]bool) string {
	named, isNamed := strings.CutPrefix(name, namedPrefix)
	ours := isNamed || values[name] != nil
	switch {
	case use == bt.Output && ours:
		return fmt.Sprintf("{%s} cannot be written", name)
	case isNamed && (named == "" || len(named) > maxNamedBytes):
		return fmt.Sprintf("the name of a NAMED_VALUE_FLOAT has 1 to %d bytes", maxNamedBytes)
	case ours, use == bt.Output, written[name]:
		return ""
	case strings.HasPrefix(name, "#"):
		_, name, _ = strings.Cut(name, "/")
		return fmt.Sprintf(`{%s} is private to this subtree; write {@%[1]s}, or pass it in on the SubTree, or set _autoremap="true" there`, name)
	}
	return fmt.Sprintf("there is no value {%s}; there are %s and %sNAME", name, strings.Join(slices.Sorted(maps.Keys(values)), ", "), namedPrefix)
}
