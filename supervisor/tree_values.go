package supervisor

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	namedPrefix   = "named."
	maxNamedBytes = 10 // NAMED_VALUE_FLOAT's
)

// value reads a number for the blackboard, or NaN, with the time of the sample behind it.
type value func(*Core) (x float64, sampledAt time.Duration)

var values = map[string]value{
	"height_m":  func(c *Core) (float64, time.Duration) { return c.sampled(float64(c.assessor.Motion.AboveHome), true) },
	"climb_mps": func(c *Core) (float64, time.Duration) { return c.sampled(c.assessor.Motion.ClimbMPS, true) },
	"speed_mps": func(c *Core) (float64, time.Duration) {
		return c.sampled(c.assessor.Motion.Velocity.Len(), c.assessor.Navigable())
	},
	"home_distance_m": func(c *Core) (float64, time.Duration) {
		home := c.assessor.Chart.Source.Home.Point
		return c.sampled(geo.DistanceM(home, c.assessor.Motion.Point), c.assessor.Navigable() && geo.Valid(home))
	},
	"fence_distance_m": func(c *Core) (float64, time.Duration) {
		return c.sampled(c.assessor.Clearance.Metres, c.assessor.Navigable())
	},
	"battery_pct":     func(c *Core) (float64, time.Duration) { return c.gauged(100 * c.assessor.BatteryLeft) },
	"hover_left_s":    func(c *Core) (float64, time.Duration) { return c.gauged(c.assessor.HoverLeftS) },
	"energy_margin_s": func(c *Core) (float64, time.Duration) { return c.gauged(c.assessor.MarginS) },
	"battery_v": func(c *Core) (float64, time.Duration) {
		pack := c.vehicle.Battery()
		return knownIf(pack.Known, pack.Value.VoltageV), pack.At
	},
	"wind_mps": func(c *Core) (float64, time.Duration) {
		wind := &c.vehicle.Wind
		return knownIf(wind.Known, wind.Value.Len()), wind.At
	},
}

// sampled dates a number that the assessor works out from each position.
func (c *Core) sampled(x float64, usable bool) (float64, time.Duration) {
	s := &c.assessor.Situation
	return knownIf(usable && s.StatusFresh && s.PositionFresh && geo.Valid(s.Motion.Point), x), c.vehicle.Motion.At
}

// gauged dates one that also rests on the battery's last report.
func (c *Core) gauged(x float64) (float64, time.Duration) {
	x, at := c.sampled(x, true)
	return x, min(at, c.vehicle.Battery().At)
}

func knownIf(known bool, x float64) float64 {
	if known {
		return x
	}
	return math.NaN()
}

// feed keeps an entry up to date.
type feed struct {
	entry *bt.Entry[float64]
	read  value
}

// feedInputs has the core supply the values that a leaf reads. Others are never worked out.
func (c *Core) feedInputs(s *bt.Spec) {
	for _, port := range s.Model.Ports {
		name, _ := s.EntryName(port.Name)
		read := values[name]
		if named, found := strings.CutPrefix(name, namedPrefix); found {
			reading := c.vehicle.NamedValue(named)
			read = func(*Core) (float64, time.Duration) { return knownIf(reading.Known, reading.Value), reading.At }
		}
		if read != nil {
			c.feeds = append(c.feeds, feed{s.Entry(c.board.values, port.Name), read})
		}
	}
}

func (c *Core) updateValues() {
	for _, f := range c.feeds {
		if x, sampledAt := f.read(c); math.IsNaN(x) {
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
