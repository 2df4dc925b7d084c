package geofence

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

func between(z Zone, floorM, ceilingM float64) Zone {
	z.Floor, z.Ceiling = Limit{floorM, AboveGround}, Limit{ceilingM, AboveGround}
	return z
}

func TestFloorsAndCeilings(t *testing.T) {
	z := zurich
	lane := circleZone(t, "lane", z.at(100, 0), 20)
	lane.Floor, lane.Ceiling = Limit{440, AboveSea}, Limit{60, AboveGround}
	a := NewAirspace(
		[][]Zone{{between(circleZone(t, "low", z.at(0, 0), 500), 20, 50), between(circleZone(t, "high", z.at(0, 0), 200), 50, 120)}},
		[]Zone{lane, between(circleZone(t, "barn", z.at(-100, 0), 20), 0, 15)}, 400, time.Time{})

	requireClearance(t, 200, "low", a.Between(300, 450).At(z.at(0, 300)))
	requireClearance(t, -100, "high", a.Between(300, 451).At(z.at(0, 300)))
	requireClearance(t, -20, "barn", a.Between(350, 350).At(z.at(-100, 0)))
	requireClearance(t, 350, "low", a.Between(416, 440).Along(z.at(-150, 0), z.at(150, 0)))
	requireClearance(t, -20, "lane", a.Between(441, 416).Along(z.at(-150, 0), z.at(150, 0)))
	for _, h := range []geo.AMSL{521, geo.AMSL(math.NaN())} {
		require.True(t, math.IsInf(a.Between(h, h).Along(z.at(0, 0), z.at(0, 9000)).Metres, -1))
	}

	for _, c := range [][4]geo.AMSL{{0, 430, -endless, 520}, {300, 430, -endless, 450}, {100, 430, -endless, 440}, {100, 470, 460, 520}, {-100, 430, 415, 520}} {
		floor, ceiling := a.Room(geo.Place{Point: z.at(float64(c[0]), 0), Height: c[1]})
		require.Equal(t, c[2:], []geo.AMSL{floor, ceiling})
	}
}

func TestDates(t *testing.T) {
	hour := func(h int) time.Time { return time.Date(2026, 5, 1, h, 0, 0, 0, time.UTC) }
	show, p := circleZone(t, "show", zurich.at(0, 0), 100), zurich.at(0, 0)
	show.Periods = []Period{{From: hour(14)}, {hour(9), hour(11)}}
	for _, c := range []struct {
		now, next time.Time
		applies   bool
	}{{applies: true}, {hour(8), hour(9), false}, {hour(9), hour(11), true}, {hour(11), hour(14), false}, {now: hour(20), applies: true}} {
		in, out := NewAirspace([][]Zone{{show}}, nil, 0, c.now), NewAirspace(nil, []Zone{show}, 0, c.now)
		require.Equal(t, c.applies, in.Between(0, 0).At(p).Metres > 0)
		require.Equal(t, c.applies, out.Between(0, 0).At(p).Metres < 0)
		require.Equal(t, c.next, in.NextChange())
		require.Equal(t, c.next, out.NextChange())
	}
}

func TestWayIn(t *testing.T) {
	z := zurich
	box := func(w, s, e, n float64) Zone { return polygonZone(t, "", z.box(w, s, e, n)) }
	field, all := []Zone{box(20, -200, 400, 200)}, box(-200, -200, 300, 200)
	for name, c := range map[string]struct {
		airspace    *Airspace
		top         geo.AMSL
		east, north float64
		height      geo.AMSL // from 50; 0 for no way
	}{
		"edge":             {timeless(field), endless, 30, 0, 50},
		"corner":           {timeless([]Zone{box(20, 40, 400, 200)}), endless, 30, 50, 50},
		"far and small":    {timeless([]Zone{circleZone(t, "", z.at(3000, 4000), 60)}), endless, 2970, 3960, 50},
		"narrow":           {timeless([]Zone{box(20, -200, 30, 200)}), endless, 25, 0, 50},
		"too narrow":       {timeless([]Zone{box(20, -200, 25, 200)}), endless, 0, 0, 0},
		"out of keep-out":  {timeless(nil, box(-15, -200, 300, 200)), endless, -25, 0, 50},
		"not through one":  {timeless(nil, box(-15, -200, 60, 200), box(-18, -300, -16, 300)), endless, 70, 0, 50},
		"walled off":       {timeless(field, box(5, -900, 8, 900)), endless, 0, 0, 0},
		"down":             {timeless([]Zone{between(all, 0, 45)}), endless, 0, 0, 40},
		"under top":        {timeless(nil), 45, 0, 0, 40},
		"up":               {timeless(nil, between(all, 0, 60)), endless, 0, 0, 65},
		"not up past top":  {timeless(nil, between(all, 20, 60)), 62, 0, 0, 15},
		"not down through": {timeless([]Zone{between(all, 0, 30)}, between(all, 36, 40)), endless, 0, 0, 0},
		"near a ceiling":   {timeless([]Zone{between(field[0], 0, 52)}), endless, 30, 0, 50},
	} {
		t.Run(name, func(t *testing.T) {
			to, found := c.airspace.WayIn(geo.Place{Point: z.at(0, 0), Height: 50}, testClearanceM, testVerticalM, c.top)
			require.Equal(t, c.height > 0, found)
			if found {
				wantM := math.Hypot(c.east, c.north)
				require.InDelta(t, wantM, geo.DistanceM(z.at(0, 0), to.Point), 1)
				require.Less(t, geo.DistanceM(z.at(c.east, c.north), to.Point), 2+wantM/10)
				require.InDelta(t, float64(c.height), float64(to.Height), 0.001)
			}
		})
	}
}

func TestWayInEntersNothingNewAndIsNearest(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	ways := 0
	for _, s := range scanSites {
		keepIn, keepOut := []Zone{polygonZone(t, "", s.spikyRing(rng, 800, 20))}, s.scatter(t, rng, 12, 600, 120)
		a := timeless(keepIn, keepOut...)
		layer := a.Between(50, 50)
		for range 60 {
			from := s.anywhere(rng, 700)
			if layer.At(from).Metres > 0 {
				continue
			}
			respected := flat(
				[][]Zone{slices.DeleteFunc(slices.Clone(keepIn), func(z Zone) bool { return z.Shape.DistanceM(from) < 0 })},
				slices.DeleteFunc(slices.Clone(keepOut), func(z Zone) bool { return z.Shape.DistanceM(from) > 0 }))
			gotM := 1000.0
			if to, found := a.WayIn(geo.Place{Point: from, Height: 50}, testClearanceM, testVerticalM, endless); found {
				require.GreaterOrEqual(t, layer.At(to.Point).Metres, narrowestM-grazeM)
				require.Positive(t, respected.Along(from, to.Point).Metres)
				gotM = geo.DistanceM(from, to.Point)
				ways++
			}
			for range 300 {
				p := site(from).anywhere(rng, gotM)
				if m := geo.DistanceM(from, p); m < gotM/1.1-1 && layer.At(p).Metres > testClearanceM {
					require.Less(t, respected.Along(from, p).Metres, narrowestM, "%.0f m would do, not %.0f m", m, gotM)
				}
			}
		}
	}
	require.Greater(t, ways, 100)
}
