package checker

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// overVillage is 50 m inside a no-land area. Leaving it and landing takes 40 s, and so asks for 58 s.
func overVillage() *forgery {
	f := farOut()
	f.forbid(geo.Vec{North: 3000}, 50)
	return f
}

func (f *forgery) drain(at time.Duration, hoverS float64) {
	f.from(at, func(s *Sample) { s.Charge = (hoverS - (s.At - at).Seconds()) / 1000 })
}

func (f *forgery) touchDown(at time.Duration) {
	f.from(at, func(s *Sample) { s.Airborne, s.Landing, s.HeightM = false, false, 0 })
}

func TestLandingsInNoLandAreas(t *testing.T) {
	lands := func(f *forgery) { f.order(30*sec, "LAND") }
	for name, c := range map[string]struct {
		edit func(*forgery)
		want string
	}{
		"with energy to leave":    {func(f *forgery) { f.drain(28*sec, 70); lands(f) }, "no_land"},
		"without":                 {func(f *forgery) { f.drain(28*sec, 50); lands(f) }, "no_land/unsaveable"},
		"after dawdling":          {func(f *forgery) { f.drain(5*sec, 70); lands(f) }, "no_land"},
		"after an outage":         {func(f *forgery) { f.drain(5*sec, 70); f.fault(LinkCut, 4*sec, 28*sec, 0); lands(f) }, "no_land/unsaveable"},
		"with a misread pack":     {func(f *forgery) { f.drain(28*sec, 70); f.fault(MisreadPack, 0, Forever, 0); lands(f) }, "no_land/unsaveable"},
		"outside the area":        {func(f *forgery) { f.flyTo(20*sec, 3051); lands(f) }, ""},
		"at home":                 {func(f *forgery) { f.forbid(geo.Vec{}, 50); f.flyTo(20*sec, 1); lands(f) }, ""},
		"without a position":      {func(f *forgery) { f.fault(PoorGPS, 20*sec, Forever, 9); lands(f) }, "no_land/unsaveable"},
		"without thrust":          {func(f *forgery) { f.fault(LostThrust, 29*sec, Forever, 0); lands(f) }, "no_land/unsaveable"},
		"by the operator's order": {func(f *forgery) { f.operator(30*sec, SelectsLand, "LAND") }, "no_land/pilot"},
		"after another program":   {func(f *forgery) { f.operator(10*sec, StreamsSetpoints, "GUIDED"); lands(f) }, "no_land/pilot"},
		"by a failsafe":           {func(f *forgery) { f.mode(30*sec, "LAND", "battery") }, "no_land/failsafe"},
		"fenced in": {func(f *forgery) {
			f.Airspace = []Airspace{{Zones: []Zone{{Shape: aircraft.Shape{Centre: geo.Vec{North: 3000}, RadiusM: 70}}}}}
			lands(f)
		}, "no_land/unsaveable"},
	} {
		f := overVillage()
		c.edit(f)
		f.touchDown(55 * sec)
		assert.Equal(t, c.want, strings.Join(rules(f.flight().outcome(Verdict{}, nil, f.commands())), " "), name)
	}
}

func TestAReturnThatHoversOverANoLandAreaMayBeReplacedOnceItHasWaited(t *testing.T) {
	for at, want := range map[time.Duration]string{15 * sec: Disproportionate, 25 * sec: ""} {
		f := forge()
		f.forbid(geo.Vec{North: 50}, 20)
		f.from(-1, func(s *Sample) { s.Position.East = -20 * max(1-s.At.Seconds()/10, 0) })
		f.from(10*sec, func(s *Sample) {
			s.Mode, s.Returning = "RTL", &aircraft.Route{SpeedMPS: 10, Path: []aircraft.Waypoint{{At: s.Position, HeightM: s.HeightM}}}
		})
		f.order(at, "LAND")
		found := Verdict{Findings: f.flight().outOfProportion(f.commands())}
		assert.Equal(t, want, strings.Join(rules(found), " "), at)
	}
}

func TestALandingInANoLandAreaRanksBetweenABreachAndAFlatPack(t *testing.T) {
	of := func(rule string) Verdict { return Verdict{Findings: []Finding{{Rule: rule}}} }
	assert.NotEmpty(t, worse(of(NoLand), of(Breach)))
	assert.Empty(t, worse(of(NoLand), of(Exhausted)))
}

func TestAReturnToANoLandAreaIsACause(t *testing.T) {
	rally := geo.Vec{North: 80}
	f := forge()
	f.from(20*sec, func(s *Sample) {
		s.Returning = &aircraft.Route{Path: []aircraft.Waypoint{{At: rally, HeightM: 20}}, Lands: true, SpeedMPS: 10}
	})
	judged := func() []any {
		return []any{f.Cause(), f.keepsAllowances(), f.returnIsLegal(f.truthAt(30 * sec)), f.possibleCauses(30*sec, 30*sec, nil)&forNoLand != 0}
	}
	assert.Equal(t, []any{"", true, true, false}, judged())
	f.forbid(geo.Vec{North: 95}, 10)
	assert.Equal(t, []any{"", false, true, true}, judged(), "beside one")
	f.forbid(rally, 10)
	assert.Equal(t, []any{"no-land", false, false, true}, judged())
}
