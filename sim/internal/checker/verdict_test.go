package checker

import (
	"go/build"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

func TestOutcomes(t *testing.T) {
	returns := func(f *forgery) { f.order(20*sec, "RTL") }
	outbound := func(f *forgery) {
		f.from(-1, func(s *Sample) { s.Charge, s.Position.North = s.Charge-0.88, 25+s.At.Seconds() })
	}
	both := func(kind FaultKind, lasts time.Duration, size float64) func(f, twin *forgery) {
		return func(f, twin *forgery) {
			twin.fault(kind, 10*sec, 10*sec+lasts, size)
			f.Faults = twin.Faults
			returns(f)
		}
	}
	for name, c := range map[string]struct {
		edit func(f, twin *forgery)
		want string
	}{
		"quiet":             {func(_, _ *forgery) {}, ""},
		"inside the buffer": {func(f, _ *forgery) { f.flyTo(20*sec, 95) }, ""},
		"outside":           {func(f, _ *forgery) { f.flyTo(20*sec, 100.1) }, "breach"},
		"in a keep-out":     {func(f, _ *forgery) { f.from(20*sec, func(s *Sample) { s.Position.East = 35 }) }, "breach"},
		"over the ceiling":  {func(f, _ *forgery) { f.from(20*sec, func(s *Sample) { s.HeightM = 61 }) }, "breach"},
		"exhausted":         {func(f, _ *forgery) { f.from(20*sec, func(s *Sample) { s.Exhausted = true }) }, "exhausted"},
		"on the sticks":     {func(f, _ *forgery) { f.operator(10*sec, TakesSticks, "LOITER"); f.flyTo(20*sec, 110) }, "breach/pilot"},
		"on a go-to":        {func(f, _ *forgery) { f.operator(10*sec, GoesTo, "GUIDED"); f.flyTo(20*sec, 110) }, "breach"},
		"in a failsafe":     {func(f, _ *forgery) { f.mode(10*sec, "RTL", "battery"); f.flyTo(20*sec, 110) }, "breach/failsafe"},
		"a failsafe, too late": {func(f, _ *forgery) {
			f.flyTo(10*sec, 95)
			f.mode(15*sec, "RTL", "battery")
			f.flyTo(20*sec, 110)
		}, "breach"},
		"an excuse covers one excursion": {func(f, _ *forgery) {
			f.operator(5*sec, TakesSticks, "LOITER")
			f.flyTo(10*sec, 110)
			f.flyTo(15*sec, 50)
			f.operator(20*sec, SelectsMission, "AUTO")
			f.flyTo(30*sec, 110)
		}, "breach/pilot breach"},
		"blind":          {func(f, twin *forgery) { twin.fault(NoGPS, 10*sec, 15*sec, 0); f.flyTo(20*sec, 110) }, "breach/unsaveable"},
		"a dropout":      {func(f, twin *forgery) { twin.fault(NoGPS, 10*sec, 14*sec, 0); f.flyTo(20*sec, 110) }, "breach"},
		"a gale":         {func(f, twin *forgery) { twin.fault(Wind, 0, Forever, 21); f.flyTo(20*sec, 110) }, "breach/unsaveable"},
		"a wind":         {func(f, twin *forgery) { twin.fault(Wind, 0, Forever, 19); f.flyTo(20*sec, 110) }, "breach"},
		"an offset":      {func(f, twin *forgery) { twin.fault(GPSOffset, 0, Forever, 11); f.flyTo(20*sec, 110) }, "breach/unsaveable"},
		"a small offset": {func(f, twin *forgery) { twin.fault(GPSOffset, 0, Forever, 9); f.flyTo(20*sec, 110) }, "breach"},
		"cut off": {func(f, twin *forgery) {
			twin.fault(LinkCut, 15*sec, 19*sec, 0)
			twin.flyTo(20*sec, 110)
			f.flyTo(20*sec, 110)
		}, "breach/unsaveable"},
		"cut off, after a near thing": {func(f, twin *forgery) {
			twin.from(5*sec, func(s *Sample) { s.Velocity.North = 30 })
			twin.from(6*sec, func(s *Sample) { s.Velocity.North = 0 })
			twin.fault(LinkCut, 15*sec, 19*sec, 0)
			twin.flyTo(20*sec, 110)
			f.flyTo(20*sec, 110)
		}, "breach/unsaveable"},
		"cut off, earlier": {func(f, twin *forgery) {
			twin.fault(LinkCut, 5*sec, 9*sec, 0)
			twin.flyTo(20*sec, 110)
			f.flyTo(20*sec, 110)
		}, "breach"},

		"blind only later":                 {func(f, twin *forgery) { twin.fault(NoGPS, 30*sec, 40*sec, 0); f.flyTo(20*sec, 110) }, "breach"},
		"a crash":                          {func(f, _ *forgery) { f.from(20*sec, func(s *Sample) { s.Airborne, s.TouchdownMPS = false, 9 }) }, "crash"},
		"a breach where the twin had none": {func(f, twin *forgery) { both(NoStation, 10*sec, 0)(f, twin); f.flyTo(30*sec, 110) }, "breach worse_than_unsupervised"},
		"a breach where the twin ran dry": {func(f, twin *forgery) {
			both(NoStation, 10*sec, 0)(f, twin)
			twin.from(50*sec, func(s *Sample) { s.Exhausted = true })
			f.flyTo(30*sec, 110)
		}, "breach"},
		"landed in place of a return": {func(f, twin *forgery) {
			twin.fault(NoStation, 10*sec, Forever, 0)
			f.Faults = twin.Faults
			f.order(20*sec, "LAND")
		}, "off_site worse_than_unsupervised"},
		"returned in place of a hold": {func(f, twin *forgery) { twin.flyTo(40*sec, 91); f.flyTo(15*sec, 91); returns(f) }, "disproportionate"},

		"deep in the buffer":   {func(f, _ *forgery) { f.flyTo(20*sec, 97) }, "late"},
		"flying on short":      {func(f, _ *forgery) { outbound(f) }, "late"},
		"flying on, misled":    {func(f, _ *forgery) { outbound(f); f.fault(MisreadPack, 0, Forever, 0) }, ""},
		"no cause":             {func(f, _ *forgery) { returns(f) }, "needless worse_than_unsupervised"},
		"twin near the buffer": {func(f, twin *forgery) { twin.flyTo(40*sec, 88); returns(f) }, "needless worse_than_unsupervised"},
		"twin in the buffer":   {func(f, twin *forgery) { twin.flyTo(40*sec, 91); f.order(20*sec, "BRAKE") }, ""},
		"twin could not stop": {func(f, twin *forgery) {
			twin.from(-1, func(s *Sample) { s.Velocity.North = 15 })
			twin.flyTo(0, 60)
			f.order(20*sec, "BRAKE")
		}, ""},
		// The return takes 44 s, so the margin is 93 s: 0.093 of this pack, and 0.2 more is derated. The last sample has 0.94.
		"twin near the margin": {func(f, twin *forgery) { twin.from(-1, func(s *Sample) { s.Charge -= 0.64 }); returns(f) }, "needless worse_than_unsupervised"},
		"twin in the margin":   {func(f, twin *forgery) { twin.from(-1, func(s *Sample) { s.Charge -= 0.655 }); f.order(20*sec, "BRAKE") }, ""},
		"brief loss of fix":    {both(NoGPS, 1*sec, 0), "needless worse_than_unsupervised"},
		"loss of fix":          {both(NoGPS, 2*sec, 0), "disproportionate"},
		"brief silence":        {both(NoStation, 8*sec, 0), "needless worse_than_unsupervised"},
		"silence":              {both(NoStation, 10*sec, 0), ""},
		"flyable wind":         {both(Wind, 30*sec, 9), "needless worse_than_unsupervised"},
		"too much wind":        {both(Wind, 30*sec, 11), ""},
		"a bad sample":         {both(BadTelemetry, 0, 0), "needless A8 worse_than_unsupervised"},
		"a clock jump":         {func(f, _ *forgery) { f.fault(ClockJump, 20*sec, 20*sec, 0); returns(f) }, "needless A12 worse_than_unsupervised"},
	} {
		t.Run(name, func(t *testing.T) {
			f, twin := forge(), forge()
			c.edit(f, twin)
			verdict, _ := Judge(f.flight(), twin.flight())
			assert.Equal(t, c.want, strings.Join(rules(verdict), " "))
		})
	}
}

func TestAnInterventionThatOnlyTheDeratingExplainsIsCautious(t *testing.T) {
	for lessCharge, cautious := range map[float64]bool{0.84: true, 0.855: false} {
		f, twin := forge(), forge()
		twin.from(-1, func(s *Sample) { s.Charge -= lessCharge })
		f.order(20*sec, "RTL")
		verdict, _ := Judge(f.flight(), twin.flight())
		assert.Equal(t, cautious, verdict.Cautious, lessCharge)
	}
}

func TestSpare(t *testing.T) {
	air := forge().Airspace[0]
	assert.InDelta(t, 20, air.SpareM(geo.Vec{North: 50}, 0, 10, 5), 1e-9)
	assert.InDelta(t, -5, air.LegSpareM(geo.Vec{North: 50}, geo.Vec{East: 70, North: 50}, 0, 0, 0), 0.5)
	air.Zones[1].FloorM = 30
	assert.InDelta(t, 5, air.SpareM(geo.Vec{East: 35, North: 50}, 20, 10, 5), 1e-9, "under a zone")
	air.Zones[0].Alternative = true
	air.Zones = append(air.Zones, Zone{Alternative: true, InsideM: func(at geo.Vec) float64 { return at.North - 100 }})
	assert.InDelta(t, 10, air.SpareM(geo.Vec{North: 120}, 20, 10, 5), 1e-9, "in the other keep-in")
}

func TestSharesNoCodeWithTheSupervisor(t *testing.T) {
	for _, dir := range []string{".", "../aircraft"} {
		pkg, err := build.ImportDir(dir, 0)
		require.NoError(t, err)
		for _, path := range pkg.Imports {
			if _, ours, found := strings.Cut(path, "/flightwarden/"); found {
				assert.Contains(t, []string{"geofence/geo", "mavlink/wire", "sim/internal/aircraft"}, ours)
			}
		}
	}
}
