package campaign

import (
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// earlierFlights gives most aircraft a past, on other packs of the same make. Those are drawn without regard to
// today's pack, so one that is worn or part-used comes as a surprise.
func (d *generator) earlierFlights() {
	const newShare, mostFlights, wornShare = 0.1, 10, 0.05
	defer d.useStream(historyStream)()
	if d.chance(newShare) {
		d.tag("a first flight")
		return
	}
	b := &d.s.Vehicle.Battery
	for range 1 + d.IntN(mostFlights) {
		earlier := scenario.EarlierFlight{
			LandsWith: d.between(0.2, 0.6), LeftOn: d.seconds(5, 120),
			Holds: d.between(0.97, 1.03), Resistance: d.between(0.85, 1.15), Load: d.between(0.85, 1.15),
		}
		if d.chance(wornShare) {
			earlier.Holds = d.between(0.8, 0.95)
		}
		b.Earlier = append(b.Earlier, earlier)
	}
}
