package geofence

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

const testClearanceM, testVerticalM = 10, 5

func timeless(keepIn []Zone, keepOut ...Zone) *Airspace {
	return NewAirspace([][]Zone{keepIn}, keepOut, 0, time.Time{})
}

func routeCostM(from orb.Point, points []orb.Point) float64 {
	costM := -float64(turnCostM)
	for _, p := range points {
		costM, from = costM+turnCostM+geo.DistanceM(from, p), p
	}
	return costM
}

func route(a *Airspace, from, to orb.Point) ([]orb.Point, bool) {
	r := NewRouter(a, []geo.Place{{Point: to}}, from, testClearanceM, testVerticalM, endless)
	points, _, found := r.Route(nil, geo.Place{Point: from, Height: 30}, 0, 30)
	return points, found
}

// requireLegal measures each leg by Along and, but for zones that merge, by a scan.
func requireLegal(t *testing.T, a *Airspace, from orb.Point, points []orb.Point) {
	t.Helper()
	layer, zones := a.Between(30, 30), slices.Clone(a.keepOut.zones)
	for _, s := range a.keepIn {
		if len(s.area.zones) == 1 {
			zones = append(zones, s.area.zones...)
		}
	}
	for _, to := range points {
		needM := min(layer.At(from).Metres, layer.At(to).Metres)
		if needM < testClearanceM+grazeM {
			needM = max(needM-easeM, grazeM)
		}
		needM = min(needM, testClearanceM) - grazeM/2
		require.Greater(t, layer.Along(from, to).Metres, needM)
		line := surface.Arc{A: surface.At(from), B: surface.At(to)}.AppendGeodesic([]surface.Point{surface.At(from)})
		for _, zone := range zones {
			for i := range line[1:] {
				require.Greater(t, scanGapM(zone.Shape, surface.Arc{A: line[i], B: line[i+1]}), needM)
			}
		}
		from = to
	}
}

// slowCostM tries every leg between the points, by Dijkstra's algorithm.
func slowCostM(layer Layer, from, to orb.Point, via []orb.Point) float64 {
	points := append([]orb.Point{from, to}, via...)
	costs, done := slices.Repeat([]float64{math.Inf(1)}, len(points)), make([]bool, len(points))
	costs[0] = -turnCostM
	for {
		i := 1
		for j := range points {
			if !done[j] && costs[j] < costs[i] {
				i = j
			}
		}
		if done[i] = true; i == 1 {
			return costs[1]
		}
		for j, p := range points {
			costM := costs[i] + turnCostM + geo.DistanceM(points[i], p)
			if costM < costs[j] && costM+geo.DistanceM(p, to) <= costs[1] && layer.Along(points[i], p).Metres >= testClearanceM {
				costs[j] = costM
			}
		}
	}
}

// fans returns the legal points of a ring round every vertex and circle.
func fans(layer Layer, zones []Zone, n int) (points []orb.Point) {
	around := func(centre surface.Point, radiusM float64, n int) {
		radiusM = (radiusM + testClearanceM + 0.3) / math.Cos(math.Pi/float64(n))
		points = append(points, site(centre.LonLat()).polarRing(n, func(float64) float64 { return radiusM })...)
	}
	for _, zone := range zones {
		if zone.Shape.isCircle() {
			around(zone.Shape.bound.Axis.A, zone.Shape.bound.RadiusM, 2*n)
		}
		for _, ring := range zone.Shape.rings {
			for _, p := range ring.Points[1:] {
				around(p, 0, n)
			}
		}
	}
	return slices.DeleteFunc(points, func(p orb.Point) bool { return layer.At(p).Metres < testClearanceM })
}

func TestRoutesAreLegalAndNearTheSlowTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	detours, worst, sum := 0, 0.0, 0.0
	for round := range 15 {
		s := scanSites[round%len(scanSites)]
		keepIn := []Zone{polygonZone(t, "", s.spikyRing(rng, 900, 14), s.spikyRing(rng, 120, 5))}
		if round%3 == 0 {
			keepIn = append(keepIn, polygonZone(t, "", s.box(300, -900, 420, 900)))
		}
		keepOut := []Zone{circleZone(t, "", s.anywhere(rng, 500), 30+100*rng.Float64())}
		for range 4 {
			keepOut = append(keepOut, polygonZone(t, "", site(s.anywhere(rng, 500)).spikyRing(rng, 160, 3+rng.IntN(4))))
		}
		a := timeless(keepIn, keepOut...)
		layer := a.Between(30, 30)
		via := fans(layer, append(keepIn, keepOut...), 6)
		for range 12 {
			from, to := s.anywhere(rng, 600), s.anywhere(rng, 600)
			points, found := route(a, from, to)
			requireLegal(t, a, from, points)
			endsM := min(layer.At(from).Metres, layer.At(to).Metres)
			require.False(t, found && endsM <= 0)
			if endsM < testClearanceM || len(points) == 1 {
				continue
			}
			if slowM := slowCostM(layer, from, to, via); !math.IsInf(slowM, 1) {
				require.True(t, found, "round %d", round)
				gotM := routeCostM(from, points)
				require.Less(t, gotM, 1.05*slowM+turnCostM, "round %d", round)
				detours, worst, sum = detours+1, max(worst, gotM/slowM), sum+gotM/slowM
			}
		}
	}
	require.Greater(t, detours, 30)
	t.Logf("%d detours cost %.3f of the twin's on average, %.3f at worst", detours, sum/float64(detours), worst)
}

func TestRoutesThroughAwkwardPlaces(t *testing.T) {
	for _, z := range []site{zurich, {180, -17}} {
		box := func(w, s, e, n float64) Zone { return polygonZone(t, "", z.box(w, s, e, n)) }
		disc := func(e, n, radiusM float64) Zone { return circleZone(t, "", z.at(e, n), radiusM) }
		round := func(radiusM float64) orb.Ring { return z.polarRing(2000, func(float64) float64 { return radiusM }) }
		field := []Zone{box(-900, -300, 900, 300)}
		for name, c := range map[string]struct {
			airspace  *Airspace
			endsM     float64 // west and east of the middle
			maxPoints int     // 0 for no route
			maxCostM  float64
		}{
			"open":            {timeless(nil), 500, 1, 1001},
			"circle":          {timeless(nil, disc(0, 0, 200)), 500, 3, 1230},
			"fine curve":      {timeless(nil, polygonZone(t, "", round(200))), 500, 3, 1230},
			"big circle":      {timeless(nil, disc(0, 0, 8000)), 8100, 9, 27e3},
			"big coast":       {timeless(nil, polygonZone(t, "", z.wavyRing(8000, 20_000))), 10e3, 8, 34e3},
			"long wall":       {timeless(nil, box(-5, -20e3, 5, 20e3)), 500, 3, 40.3e3},
			"gap":             {timeless(field, box(-50, -400, 50, 100), box(-50, 122, 50, 400)), 500, 3, 1140},
			"gap too narrow":  {timeless(field, box(-50, -400, 50, 100), box(-50, 119, 50, 400)), 500, 0, 0},
			"between circles": {timeless(field, disc(0, -150, 250), disc(0, 373, 250)), 500, 4, 1200},
			"circle and edge": {timeless(field, disc(0, -100, 377)), 500, 6, 1450},
			"ring road":       {timeless([]Zone{polygonZone(t, "", round(515), round(485))}), 500, 16, 2400},
			"joined boxes":    {timeless([]Zone{box(-520, -20, -480, 300), box(-600, 260, 600, 290), box(480, -20, 520, 260)}), 500, 3, 1650},
			"joined circles":  {timeless([]Zone{disc(-400, 200, 420), disc(400, 200, 420)}), 500, 3, 1130},
			"islands":         {timeless([]Zone{disc(-500, 0, 400), disc(500, 0, 400)}), 500, 0, 0},
			"enclosed site":   {timeless(nil, polygonZone(t, "", z.box(300, -200, 700, 200), z.box(400, -100, 600, 100))), 500, 0, 0},
			"site kept out":   {timeless(nil, disc(500, 0, 50)), 500, 0, 0},
			"along an edge":   {timeless([]Zone{box(-900, -2, 900, 300)}), 500, 1, 1001},
			"cramped ends":    {timeless(nil, box(-498, -100, 499.7, 100)), 500, 3, 1360},
			"no needless rub": {timeless(nil, box(-600, -50, -502, 50), disc(0, 25, 20)), 500, 2, 1060},
		} {
			t.Run(name, func(t *testing.T) {
				from, to := z.at(-c.endsM, 0), z.at(c.endsM, 0)
				points, found := route(c.airspace, from, to)
				require.Equal(t, c.maxPoints > 0, found)
				require.LessOrEqual(t, len(points), c.maxPoints)
				require.LessOrEqual(t, routeCostM(from, points), c.maxCostM)
				requireLegal(t, c.airspace, from, points)
				if name == "no needless rub" {
					require.Len(t, points, 2)
				}
			})
		}
	}
}

func TestARouteLeavesRoomToStrayRoundACorner(t *testing.T) {
	a, from := timeless(nil, polygonZone(t, "", zurich.box(-100, -100, 100, 100))), zurich.at(-500, 0)
	points, found := route(a, from, zurich.at(500, 0))
	require.True(t, found)
	for _, to := range points {
		require.Greater(t, a.Between(30, 30).Along(from, to).Metres, testClearanceM+1.5)
		from = to
	}
}

func TestRouteHeights(t *testing.T) {
	z := zurich
	field := polygonZone(t, "", z.box(-900, -300, 900, 300))
	wall, roof := polygonZone(t, "", z.box(-50, -400, 50, 400)), circleZone(t, "", z.at(500, 0), 50)
	for name, c := range map[string]struct {
		airspace                *Airspace
		from, site, top, height geo.AMSL // 60 is wanted; a height of 0 is no route
	}{
		"as wanted":        {timeless([]Zone{field}), 30, 0, endless, 60},
		"under top":        {timeless([]Zone{field}), 70, 0, 50, 45},
		"under a ceiling":  {timeless([]Zone{between(field, 0, 50)}), 30, 0, endless, 45},
		"under a wall":     {timeless([]Zone{field}, between(wall, 40, 500)), 60, 0, endless, 35},
		"over a wall":      {timeless([]Zone{field}, between(wall, 0, 54)), 30, 0, endless, 60},
		"too near over":    {timeless([]Zone{field}, between(wall, 0, 56)), 30, 0, endless, 0},
		"too low under":    {timeless([]Zone{field}, between(wall, 14, 500)), 30, 0, endless, 0},
		"low already":      {timeless([]Zone{field}, between(wall, 14, 500)), 8, 0, endless, 9},
		"roof over site":   {timeless(nil, between(roof, 30, 40)), 60, 0, endless, 25},
		"roof over start":  {timeless(nil, between(circleZone(t, "", z.at(-500, 0), 50), 30, 40)), 20, 0, endless, 25},
		"no way down":      {timeless([]Zone{field}, between(wall, 45, 500), between(circleZone(t, "", z.at(-500, 0), 50), 46, 50)), 60, 0, endless, 0},
		"site on a hill":   {timeless(nil), 30, 70, endless, 80},
		"start is illegal": {timeless([]Zone{between(field, 0, 50)}), 55, 0, endless, 0},
	} {
		t.Run(name, func(t *testing.T) {
			from := geo.Place{Point: z.at(-500, 0), Height: c.from}
			r := NewRouter(c.airspace, []geo.Place{{Point: z.at(500, 0), Height: c.site}}, from.Point, testClearanceM, testVerticalM, c.top)
			_, height, found := r.Route(nil, from, 0, 60)
			require.Equal(t, c.height > 0, found)
			require.InDelta(t, float64(c.height), float64(height), 0.001)
		})
	}
}

func TestAllThreePartsOfARouteAreLegal(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	routes, lowered := 0, 0
	for _, s := range scanSites {
		zones := s.scatter(t, rng, 16, 700, 250)
		for i, zone := range zones {
			floorM := float64(rng.IntN(2)) * 80 * rng.Float64()
			zones[i] = between(zone, floorM, floorM+80*rng.Float64())
		}
		a := timeless([]Zone{between(circleZone(t, "", s.at(0, 0), 1200), 0, 70), between(circleZone(t, "", s.at(0, 0), 700), 0, 120)}, zones...)
		sites := []geo.Place{{Point: s.anywhere(rng, 800)}, {Point: s.anywhere(rng, 800), Height: 9}, {Point: s.anywhere(rng, 800)}, {}}
		r := NewRouter(a, sites, s.at(0, 0), testClearanceM, testVerticalM, 110)
		for i := range 400 {
			from, to := geo.Place{Point: s.anywhere(rng, 900), Height: geo.AMSL(20 + 80*rng.Float64())}, sites[i%4]
			points, h, found := r.Route(nil, from, i%4, from.Height+20)
			if !found {
				continue
			}
			if routes++; h < from.Height {
				lowered++
			}
			require.True(t, to.Height+lowestM <= h && h <= min(from.Height+20, 105))
			require.Equal(t, to.Point, points[len(points)-1])
			require.Positive(t, a.Between(from.Height, h).At(from.Point).Metres)
			require.Positive(t, a.Between(to.Height, h).At(to.Point).Metres)
			for _, p := range points {
				require.Positive(t, a.Between(h-testVerticalM+0.001, h+testVerticalM-0.001).Along(from.Point, p).Metres)
				from.Point = p
			}
		}
		dst := make([]orb.Point, 0, 64)
		require.Zero(t, testing.AllocsPerRun(50, func() { r.Route(dst, geo.Place{Point: s.anywhere(rng, 900), Height: 30}, 0, 50) }))
	}
	require.Greater(t, routes, 400)
	require.Greater(t, lowered, 50)
}

// With more turns and heights than the router keeps, it must still get everywhere.
func TestRoutesAmongManyZonesOfManyHeights(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	zones := zurich.scatter(t, rng, 80, 1500, 120)
	for i := range 30 {
		zones[i] = between(zones[i], float64(i%2*(20+i)), float64(60+i))
	}
	a, places := timeless(nil, zones...), []geo.Place(nil)
	for len(places) < 20 {
		if p := zurich.anywhere(rng, 1000); a.Between(0, 120).At(p).Metres > testClearanceM {
			places = append(places, geo.Place{Point: p})
		}
	}
	r := NewRouter(a, places, zurich.at(0, 0), testClearanceM, testVerticalM, 120)
	var flownM, straightM float64
	for _, from := range places {
		for site, to := range places {
			points, _, found := r.Route(nil, from, site, 50)
			require.True(t, found)
			flownM, straightM = flownM+routeCostM(from.Point, points), straightM+geo.DistanceM(from.Point, to.Point)
		}
	}
	require.Less(t, flownM, 1.1*straightM)
}
