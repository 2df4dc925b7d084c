package debrief

import (
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// MaxFlights is how many flights of one log are kept. Totals cover the later ones too.
const MaxFlights = 1000

// A log may have hundreds of frames a second, and copying the core's view for each would slow a replay.
const lookPeriod = 50 * time.Millisecond

// Log is what a whole log showed.
type Log struct {
	Aircraft Identity
	Flights  []Flight
	// FlightCount is more than len(Flights) only beyond MaxFlights.
	FlightCount int
	WasArmed    bool
	EndsInAirT  *web.Number // nil if the last flight landed

	AirborneS           float64
	FarthestM, HighestM web.Number
	// NotJudged is what no flight had. PartlyJudged is what some lacked, at least for a while.
	NotJudged, PartlyJudged []string
}

// Observer follows a core. The zero value is ready.
type Observer struct {
	log      Log
	identity identityWatch
	warning  warning
	current  *flightWatch // from arming to disarming
	landed   *packWatch   // the last flight's, while its voltage recovers
	restingV float64      // of the pack before arming
	nextLook time.Duration
	coverage coverage // over all flights
}

// Follow takes a step of the core, with the frames that went in and the events that came out.
func (o *Observer) Follow(c *core.Core, now time.Duration, frames []wire.Frame, events []core.Event) {
	for _, frame := range frames {
		o.identity.hear(frame)
		o.warning.hear(now, frame, &o.log.Aircraft)
	}
	if now < o.nextLook && len(events) == 0 {
		return
	}
	o.nextLook = now + lookPeriod
	view := c.View()
	o.log.Aircraft.Autopilot, o.log.Aircraft.SystemID = view.Telemetry.Firmware, int(view.Telemetry.System)
	switch armed := view.Situation.Armed; {
	case armed && o.current == nil:
		o.settle()
		o.current, o.log.WasArmed = newFlightWatch(&view, o.restingV), true
	case !armed && o.current != nil:
		o.endFlight(&view)
	}
	if o.current != nil {
		o.current.follow(&view, events, &o.warning)
		return
	}
	o.restingV = view.Telemetry.Battery().Value.VoltageV
	if o.landed != nil && !o.landed.follow(&view) {
		o.settle()
	}
}

// Finish returns what the log showed, once it has ended.
func (o *Observer) Finish(c *core.Core) Log {
	if view := c.View(); o.current != nil {
		if o.current.EndsInAir = isInAir(&view); o.current.EndsInAir {
			o.log.EndsInAirT = new(o.current.EndT)
		}
		o.endFlight(&view)
	}
	o.settle()
	o.identity.describe(&o.log.Aircraft)
	if o.log.FlightCount == 0 {
		o.log.FarthestM, o.log.HighestM = Unknown, Unknown
	}
	o.log.NotJudged, o.log.PartlyJudged = o.coverage.gaps()
	for i := range o.log.Flights {
		for _, topic := range slices.Concat(o.log.Flights[i].NotJudged, o.log.Flights[i].PartlyJudged) {
			if !slices.Contains(o.log.NotJudged, topic) && !slices.Contains(o.log.PartlyJudged, topic) {
				o.log.PartlyJudged = append(o.log.PartlyJudged, topic)
			}
		}
	}
	return o.log
}

func (o *Observer) endFlight(view *core.View) {
	w, log := o.current, &o.log
	if o.current = nil; !w.TakeOffT.Known() {
		return
	}
	w.finish(view)
	if log.FlightCount++; log.FlightCount == 1 {
		log.FarthestM, log.HighestM = Unknown, Unknown
	}
	log.AirborneS += float64(w.AirborneS)
	log.FarthestM, log.HighestM = greater(log.FarthestM, w.FarthestM), greater(log.HighestM, w.HighestM)
	o.coverage.add(&w.coverage)
	if len(log.Flights) < MaxFlights {
		log.Flights, o.landed = append(log.Flights, w.Flight), &w.pack
	}
}

// settle works out the last flight's battery, once its voltage has had what rest the log gives it.
func (o *Observer) settle() {
	if o.landed != nil {
		o.log.Flights[len(o.log.Flights)-1].Battery, o.landed = o.landed.figures(), nil
	}
}
