package logbook

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/supervisor/internal/debrief"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

const (
	// The figures are of this many of the latest flights that give them, since packs age and payloads change.
	recentFlights = 5
	// A pack falls short if it gives less than this share of its stated capacity. That allows for a voltage
	// that had little time to recover.
	shortShare = 0.7
	// A trend compares the first flights with the last, this many of each at least.
	trendFlights                    = 3
	fadedShare, resistanceRiseRatio = 0.85, 1.5
	// A hold that overruns its prediction by less is within the position's error.
	leastOverrunM = 1
	// Longer than battery.endurance allows, and than any multicopter's pack lasts.
	mostEnduranceS = 10 * 3600
)

// Aircraft is what the flights of one aircraft show together. A figure that they do not support is unknown.
type Aircraft struct {
	Name string `json:"name"`
	debrief.Identity
	Flights     int        `json:"flights"`
	AirborneS   web.Number `json:"airborne_s"`
	OldFirmware bool       `json:"old_firmware"` // on the latest flight

	Cells     int        `json:"cells,omitempty"` // only if every flight agrees
	LiIon     bool       `json:"li_ion,omitempty"`
	StatedMAh web.Number `json:"stated_mah"`
	UsableMAh web.Number `json:"usable_mah"`
	HoverW    web.Number `json:"hover_w"`
	// EnduranceS is the least of EnduranceFlights recent flights, so that a plan holds for the weakest pack.
	EnduranceS       web.Number `json:"endurance_s"`
	EnduranceFlights int        `json:"endurance_flights"`

	HardestStop *debrief.Stop `json:"hardest_stop,omitempty"`
	LongestHold *debrief.Stop `json:"longest_hold,omitempty"`
	Ageing      []string      `json:"ageing,omitempty"` // the signs of it
	// Config is YAML with those figures: as keys where the config has them, and otherwise as comments.
	Config string `json:"config"`

	key     aircraftKey
	flights []*Flight
}

// Without a serial number, the pack is the best sign that two logs with the default system id are of different aircraft.
type aircraftKey struct {
	debrief.Identity
	cells, statedMAh int
}

type fleet []*Aircraft

func (all *fleet) add(id debrief.Identity, f *Flight) {
	key := aircraftKey{Identity: id}
	if id.Serial == "" {
		if key.cells = f.Battery.Cells; f.Battery.StatedMAh.Known() {
			key.statedMAh = int(f.Battery.StatedMAh)
		}
	}
	i := slices.IndexFunc(*all, func(a *Aircraft) bool { return a.key == key })
	if i < 0 {
		i, *all = len(*all), append(*all, &Aircraft{Name: key.String(), Identity: id, key: key})
	}
	a := (*all)[i]
	f.Aircraft, a.flights = a.Name, append(a.flights, f)
}

func (k aircraftKey) String() string {
	name := fmt.Sprintf("%s, system %d", strings.TrimSpace(k.Autopilot+" "+strings.ReplaceAll(k.Airframe, "_", " ")), k.SystemID)
	if k.Serial != "" {
		name += ", board " + k.Serial
	}
	if k.cells > 0 {
		name += fmt.Sprintf(", %dS", k.cells)
	}
	if k.statedMAh > 0 {
		name += fmt.Sprintf(", %d mAh", k.statedMAh)
	}
	return name
}

// finish returns the multicopters, the most flown first.
func (all fleet) finish() (multicopters []*Aircraft) {
	for _, a := range all {
		if a.flights[0].Supervised {
			a.measure()
			a.Config = a.snippet()
			multicopters = append(multicopters, a)
		}
	}
	slices.SortStableFunc(multicopters, func(a, b *Aircraft) int { return int(b.AirborneS - a.AirborneS) })
	return multicopters
}

func (a *Aircraft) measure() {
	// Autopilots number their logs in order, so names do where a date is missing.
	if !slices.ContainsFunc(a.flights, func(f *Flight) bool { return f.Date.IsZero() }) {
		slices.SortStableFunc(a.flights, func(x, y *Flight) int { return x.Date.Compare(y.Date) })
	}
	a.OldFirmware = a.flights[len(a.flights)-1].OldFirmware
	var cells []int
	for _, f := range a.flights {
		a.Flights, a.AirborneS = a.Flights+1, a.AirborneS+f.AirborneS
		if f.Battery.Cells > 0 {
			cells = append(cells, f.Battery.Cells)
		}
		if s := f.HardestStop; s != nil && (a.HardestStop == nil || s.DecelerationMPS2() > a.HardestStop.DecelerationMPS2()) {
			a.HardestStop = s
		}
		if s := f.LongestHold; s != nil && (a.LongestHold == nil || s.OverrunM() > a.LongestHold.OverrunM()) {
			a.LongestHold = s
		}
	}
	if cells = slices.Compact(cells); len(cells) == 1 {
		a.Cells = cells[0]
	}

	recent := func(values []web.Number) []web.Number { return values[max(len(values)-recentFlights, 0):] }
	usableMAh := known(a.flights, func(f *Flight) web.Number { return f.Battery.UsableMAh })
	// Li-ion is the less cautious reading, so it takes every flight's word and a measured discharge.
	a.LiIon = len(usableMAh) > 0 && !slices.ContainsFunc(a.flights, func(f *Flight) bool { return !f.Battery.LiIon })
	a.UsableMAh = median(recent(usableMAh))
	a.StatedMAh = median(recent(known(a.flights, func(f *Flight) web.Number { return f.Battery.StatedMAh })))
	a.HoverW = median(recent(known(a.flights, func(f *Flight) web.Number { return f.Battery.HoverW })))
	enduranceS := recent(known(a.flights, func(f *Flight) web.Number { return f.Battery.EnduranceS }))
	if a.EnduranceS, a.EnduranceFlights = debrief.Unknown, len(enduranceS); len(enduranceS) > 0 {
		a.EnduranceS = min(slices.Min(enduranceS), mostEnduranceS)
	}
	a.findAgeing(usableMAh)
}

func (a *Aircraft) findAgeing(usableMAh []web.Number) {
	if first, last := ends(usableMAh); last < fadedShare*first {
		a.Ageing = append(a.Ageing, fmt.Sprintf("usable capacity has fallen from %.0f to %.0f mAh", first, last))
	}
	if first, last := ends(known(a.flights, func(f *Flight) web.Number { return f.Battery.CellResistanceMOhm })); last > resistanceRiseRatio*first {
		a.Ageing = append(a.Ageing, fmt.Sprintf("a cell's resistance has risen from %.1f to %.1f milliohm, which cold also does", first, last))
	}
}

// ends returns the medians of the first and the last values, or unknowns if there are too few for a trend.
func ends(values []web.Number) (first, last web.Number) {
	n := min(len(values)/2, recentFlights)
	if n < trendFlights {
		return debrief.Unknown, debrief.Unknown
	}
	return median(values[:n]), median(values[len(values)-n:])
}

func (a *Aircraft) snippet() string {
	var text strings.Builder
	line := func(when bool, format string, args ...any) {
		if when {
			fmt.Fprintf(&text, format+"\n", args...)
		}
	}
	line(true, "# %s: %s, %s in the air", a.Name, count(a.Flights, "flight"), debrief.Clock(a.AirborneS))
	line(a.Serial == "" && a.Flights > 1, "# No serial number is logged, so see that these are one aircraft's flights.")
	line(a.OldFirmware, "# Its firmware is too old to be commanded, so it would only be observed.")
	line(a.HoverW.Known(), "# Hover power: %.0f W", a.HoverW)
	line(a.UsableMAh.Known() && a.StatedMAh.Known(), "# Usable capacity: %.0f mAh of a stated %.0f", a.UsableMAh, a.StatedMAh)
	line(a.UsableMAh.Known() && !a.StatedMAh.Known(), "# Usable capacity: %.0f mAh", a.UsableMAh)
	line(a.UsableMAh < shortShare*a.StatedMAh, "# That is %.0f%%: the pack may be worn or overrated, or its capacity or current sensor set wrong.", 100*a.UsableMAh/a.StatedMAh)
	for _, sign := range a.Ageing {
		line(true, "# Ageing: %s", sign)
	}
	if s := a.HardestStop; s != nil {
		line(true, "# Hardest stop: %.0f m from %.1f m/s, at %.1f m/s²", s.DistanceM, s.SpeedMPS, s.DecelerationMPS2())
	}
	if s := a.LongestHold; s != nil {
		line(true, "# Longest hold: %.0f m from %.1f m/s, where %.0f m is predicted", s.DistanceM, s.SpeedMPS, s.PredictedM)
		line(s.OverrunM() > leastOverrunM, "# Add that overrun of %.0f m to fence.buffer_m.", s.OverrunM())
	}
	line(!a.EnduranceS.Known(), "# No endurance: that takes a flight of 3 minutes and 30%% of a pack, logged at rest before and after.")
	line(a.Cells > 0 || a.LiIon || a.EnduranceS.Known(), "battery:")
	line(a.Cells > 0, "  cells: %d", a.Cells)
	line(a.LiIon, "  chemistry: li-ion")
	if a.EnduranceS.Known() {
		endurance := (time.Duration(a.EnduranceS) * time.Second).Truncate(10 * time.Second)
		line(a.EnduranceFlights == 1, "  endurance: %v # from 1 flight", endurance)
		line(a.EnduranceFlights > 1, "  endurance: %v # the least of %d flights", endurance, a.EnduranceFlights)
	}
	return text.String()
}
