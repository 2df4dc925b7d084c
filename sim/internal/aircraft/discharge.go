package aircraft

import (
	"iter"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// PackReading is what the first monitor on the flight pack measures.
type PackReading struct {
	At                    time.Duration
	Cells                 int
	VoltageV, CurrentA    float64
	CountedMAh, StatedMAh float64
	Charge                float64 // the truth
}

// Discharge yields a reading of a full pack at rest, and then one for each second until it is flat. The load is a
// multiple of the aircraft's power in a hover. It yields nothing unless the autopilot can count the charge.
func (s Spec) Discharge(load func(at time.Duration) float64) iter.Seq[PackReading] {
	return func(yield func(PackReading) bool) {
		s.Battery.Charge = 1
		p, hoverW := newPack(s.Battery), s.hoverW()
		m := p.flightMonitor()
		if m == nil || m.CapacityUnset || p.Sensors != VoltageAndCurrent {
			return
		}
		for at := time.Duration(0); !p.flat && yield(PackReading{at, p.Cells, m.volts, m.amps, m.countedMAh, m.statedMAh, p.charge}); at += time.Second {
			p.supply(hoverW*load(at), 1)
		}
	}
}

// HoverS is how long a full pack hovers the aircraft.
func (s Spec) HoverS() (seconds float64) {
	s.Battery.Charge = 1
	for p, watts := newPack(s.Battery), s.hoverW(); !p.flat; seconds++ {
		p.supply(watts, 1)
	}
	return seconds
}

func (s Spec) hoverW() float64 {
	frame := newBody(s.Airframe, traits{}, geo.Vec{})
	frame.thrust.up = gravity
	return frame.powerW()
}
