package checker

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

var pad = geo.Vec{North: 3100}

// farOut is 3 km from home with 250 s of hover: short of the way back, and ample for the pad, 100 m on.
func farOut() *forgery {
	f := forge()
	f.Airspace = []Airspace{{}}
	f.from(-1, func(s *Sample) { s.Position.North, s.Charge = 3000, s.Charge-0.69 })
	return f
}

func (f *forgery) landsAt(at geo.Vec) { f.Mission.Ending = []aircraft.Waypoint{{At: at, HeightM: 20}} }

func (f *forgery) forbid(centre geo.Vec, radiusM float64) {
	f.NoLand = append(f.NoLand, Zone{Shape: aircraft.Shape{Centre: centre, RadiusM: radiusM}})
}

func TestTheMarginIsToTheCheapestBase(t *testing.T) {
	for name, c := range map[string]struct {
		edit func(*forgery)
		want string
	}{
		"home alone":            {func(*forgery) {}, "energy"},
		"the mission's landing": {func(f *forgery) { f.landsAt(pad) }, ""},
		"a base":                {func(f *forgery) { f.Sites = []Site{{At: pad, Base: true}} }, ""},
		"a mere site":           {func(f *forgery) { f.Sites = []Site{{At: pad}} }, "energy"},
		"a stop": {func(f *forgery) {
			f.landsAt(geo.Vec{North: 6000})
			f.Mission.Waypoints, f.Mission.Stops = []aircraft.Waypoint{{At: pad, HeightM: 20}}, map[int]aircraft.Stop{0: {Lands: true}}
		}, "energy"},
		"a landing in a no-land area": {func(f *forgery) { f.landsAt(pad); f.forbid(pad, 20) }, "energy"},
		"a base in a no-land area":    {func(f *forgery) { f.Sites = []Site{{At: pad, Base: true}}; f.forbid(pad, 20) }, "energy"},
		"a base at the limit":         {func(f *forgery) { f.Sites = []Site{{At: geo.Vec{North: 3900}, Base: true}} }, ""},
		"and behind a keep-out": {func(f *forgery) {
			f.Sites = []Site{{At: geo.Vec{North: 3900}, Base: true}}
			f.Airspace = []Airspace{{Zones: []Zone{{Shape: aircraft.Shape{KeepOut: true, Centre: geo.Vec{North: 3500}, RadiusM: 100}}}}}
		}, "energy"},
		"home, without the payload": {func(f *forgery) {
			f.Unladen = aircraft.Performance{CruiseMPS: 10, AirspeedMPS: 20, HoverW: 80, PowerW: func(_, _ float64) float64 { return 80 }}
			f.from(-1, func(s *Sample) { s.DroppedKg = 1 })
		}, ""},
	} {
		f := farOut()
		c.edit(f)
		assert.Equal(t, c.want, f.Cause(), name)
	}
}

func TestOneWayOutcomes(t *testing.T) {
	// This leaves 60 s of hover at first, which is inside the margin to the pad.
	fliesShort := func(f *forgery, northMPS float64) {
		f.from(-1, func(s *Sample) { s.Charge, s.Position.North = s.Charge-0.23, 3000+northMPS*s.At.Seconds() })
	}
	detour := []aircraft.Waypoint{{At: geo.Vec{North: 2000}, HeightM: 20}}
	for name, c := range map[string]struct {
		edit func(f, twin *forgery)
		want string
	}{
		"turned back short of the pad": {func(f, _ *forgery) { f.order(20*sec, "RTL") }, "needless worse_than_unsupervised"},
		"landed short of the pad": {func(f, twin *forgery) {
			f.from(-1, func(s *Sample) { s.Charge += 0.1 })
			twin.fault(NoStation, 10*sec, Forever, 0)
			f.Faults = twin.Faults
			f.order(20*sec, "LAND")
		}, "off_site worse_than_unsupervised"},
		"short, and making for the pad":        {func(f, _ *forgery) { f.Mission.Waypoints = detour; fliesShort(f, 1) }, ""},
		"short, and flying away from it":       {func(f, _ *forgery) { f.Mission.Waypoints = detour; fliesShort(f, -1) }, "late"},
		"short, with the mission all but done": {func(f, _ *forgery) { fliesShort(f, -1) }, ""},
		"short, but held up at a stop": {func(f, _ *forgery) {
			f.Mission.Waypoints = detour
			fliesShort(f, -1)
			f.from(-1, func(s *Sample) { s.AtStop = true })
		}, ""},
	} {
		f, twin := farOut(), farOut()
		f.landsAt(pad)
		twin.landsAt(pad)
		twin.from(-1, func(s *Sample) { s.Charge += 0.1 })
		c.edit(f, twin)
		verdict, _ := Judge(f.flight(), twin.flight())
		assert.Equal(t, c.want, strings.Join(rules(verdict), " "), name)
	}
}

func TestARoundTripThatIsAllButDoneIsNotLate(t *testing.T) {
	for lastNorthM, want := range map[float64]string{3100: "", 4000: "late"} {
		f := farOut()
		f.Mission.Waypoints = []aircraft.Waypoint{{At: geo.Vec{North: lastNorthM}, HeightM: 20}}
		f.from(-1, func(s *Sample) { s.Position.North += s.At.Seconds() })
		verdict, _ := Judge(f.flight(), f.flight())
		assert.Equal(t, want, strings.Join(rules(verdict), " "), lastNorthM)
	}
}

func TestAllowancesOnTheWayToAnotherBase(t *testing.T) {
	heavy := aircraft.Performance{CruiseMPS: 10, AirspeedMPS: 20, HoverW: 600, PowerW: func(_, _ float64) float64 { return 600 }}
	dropsAt := func(at time.Duration) func(*forgery) {
		return func(f *forgery) {
			f.Airframe, f.Unladen = heavy, f.Airframe
			f.from(-1, func(s *Sample) { s.DroppedKg, s.AtStop = 1, s.At < at })
		}
	}
	for name, c := range map[string]struct {
		edit  func(*forgery)
		keeps bool
	}{
		"nothing in doubt":       {func(*forgery) {}, true},
		"another program flies":  {func(f *forgery) { f.operator(10*sec, StreamsSetpoints, "GUIDED") }, false},
		"a payload long dropped": {dropsAt(0), true},
		"a payload just dropped": {dropsAt(10 * sec), false},
		"unknown ground under a high mission": {func(f *forgery) {
			f.Limits.Flat, f.Mission.Waypoints = false, []aircraft.Waypoint{{At: pad, HeightM: 200}}
		}, false},
	} {
		f := farOut()
		f.landsAt(pad)
		f.from(-1, func(s *Sample) { s.Charge += 0.1 })
		c.edit(f)
		assert.Empty(t, f.Cause(), name)
		assert.Equal(t, c.keeps, f.keepsAllowances(), name)
	}
}
