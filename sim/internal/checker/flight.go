package checker

import (
	"slices"
	"sort"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// Flight is all that the checker may know of a flight. Every list is in order of time.
type Flight struct {
	Firmware aircraft.Firmware
	System   uint8
	Home     geo.Place
	Sites    []Site // approved landing sites, besides home
	Mission  Mission
	NoLand   []Zone
	Ground   aircraft.Ground
	Airspace []Airspace
	Limits   Limits
	Airframe aircraft.Performance
	Unladen  aircraft.Performance // once the mission has dropped its payload
	Brakes   Brakes
	// StatedShare is the configured capacity divided by the real one; 0 means 1.
	StatedShare float64
	// Mistakable is set if the resting voltage also fits a much emptier pack, and no setting rules that out.
	Mistakable bool
	RoundTrip  time.Duration // of the link, at its worst

	Samples      []Sample
	FromAircraft []Frame // in order of sending
	ToAircraft   []Frame
	Acts         []Act
	Faults       []Fault
}

// Site is a place to land.
type Site struct {
	At      geo.Vec
	RadiusM float64
	Base    bool
}

// Limits are the operator's settings, against which the flight is judged.
type Limits struct {
	Observe        bool
	InhibitChannel int
	BufferM        float64
	CeilingBufferM float64
	ReturnFactor   float64
	Reserve        time.Duration
	StationTimeout time.Duration
	HoldTimeout    time.Duration
	MaxWindMPS     float64
	SlowErrorM     float64
	ClearanceM     float64 // by which a return must clear the hills
	TerrainKnown   bool    // the supervisor has a file of the ground
	Flat           bool    // it was told that the ground is level
}

// Sample is the truth at one time.
type Sample struct {
	At time.Duration
	aircraft.Truth
}

// Frame is one frame on the companion link.
type Frame struct {
	SentAt, ArrivedAt time.Duration
	Lost              bool
	wire.Frame
}

// ActKind is a way for someone else to fly the aircraft.
type ActKind uint8

// The acts.
const (
	TakesSticks ActKind = iota + 1
	GoesTo
	SelectsReturn
	SelectsLand
	SelectsMission
	StreamsSetpoints
	SelectsPattern // a mode that flies by itself
)

// Act is something that the operator, or another program, did.
type Act struct {
	At   time.Duration
	Kind ActKind
}

// FaultKind is something that was done to the flight.
type FaultKind uint8

// The faults. Size is given where it matters.
const (
	NoGPS        FaultKind = iota + 1
	PoorGPS                // the error in metres
	GPSOffset              // in metres
	Wind                   // in m/s, with its velocity in Fault.Wind
	NoStation              // the ground station is silent
	FailingPower           // the pack or the motors
	Deaf                   // the autopilot acknowledges commands and does not obey
	Inhibited              // the RC switch forbids commands
	LinkCut                // in either direction
	BadTelemetry           // messages are dropped or spoilt
	NoSupervisor           // it was killed
	ClockJump              // of the wall clock
	MisreadPack            // the autopilot has the wrong capacity or charge, or no current sensor
	NoMonitor              // a battery monitor has died
	Reboot                 // the motors stop
	LostThrust             // it cannot hold its height; also noted as FailingPower
)

// Forever is the end of a fault that has none.
const Forever = time.Duration(1 << 62)

// Fault is an injected fault and the time for which it was active.
type Fault struct {
	Kind        FaultKind
	From, Until time.Duration
	Size        float64
	Wind        geo.Vec
}

func (f Fault) lasts() time.Duration { return f.Until - f.From }

// faulted reports whether a fault of one of the kinds was active at any time in a span.
func (f *Flight) faulted(from, until time.Duration, kinds ...FaultKind) bool {
	for _, fault := range f.Faults {
		if fault.From <= until && fault.Until >= from && slices.Contains(kinds, fault.Kind) {
			return true
		}
	}
	return false
}

func (f *Flight) airframeAt(s *Sample) *aircraft.Performance {
	if s.DroppedKg > 0 {
		return &f.Unladen
	}
	return &f.Airframe
}

func (f *Flight) windAt(at time.Duration) (wind geo.Vec) {
	for _, fault := range f.Faults {
		if fault.Kind == Wind && fault.From <= at {
			wind = fault.Wind
		}
	}
	return wind
}

// sampleIndex finds the last sample at or before a time, or else the first.
func (f *Flight) sampleIndex(at time.Duration) int {
	return max(sort.Search(len(f.Samples), func(i int) bool { return f.Samples[i].At > at })-1, 0)
}

func (f *Flight) truthAt(at time.Duration) *Sample { return &f.Samples[f.sampleIndex(at)] }

func (f *Flight) between(from, until time.Duration) []Sample {
	return f.Samples[f.sampleIndex(min(from, until)) : f.sampleIndex(until)+1]
}

// since returns the start of the run of matching samples that leads up to a time.
func (f *Flight) since(at time.Duration, same func(*Sample) bool) time.Duration {
	i := f.sampleIndex(at)
	for i > 0 && same(&f.Samples[i-1]) {
		i--
	}
	return f.Samples[i].At
}

func (f *Flight) end() time.Duration { return f.Samples[len(f.Samples)-1].At }

// lastAct returns the operator's latest act by a time, or the zero Act.
func (f *Flight) lastAct(by time.Duration) (last Act) {
	for _, act := range f.Acts {
		if act.At <= by {
			last = act
		}
	}
	return last
}
