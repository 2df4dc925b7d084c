package geofence

import (
	"math"
	"testing"
	"time"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/internal/vincenty"
)

// flat is the airspace of zones that have no heights or dates.
func flat(keepIn [][]Zone, keepOut []Zone) Layer {
	return NewAirspace(keepIn, keepOut, 0, time.Time{}).Between(0, 0)
}

func requireClearance(t *testing.T, wantM float64, wantZone string, got Clearance) {
	t.Helper()
	require.InDelta(t, wantM, got.Metres, 0.02)
	require.Equal(t, wantZone, got.Zone)
}

func TestClearanceNamesTheLimitingZone(t *testing.T) {
	z := zurich
	a := flat(
		[][]Zone{
			{polygonZone(t, "field", z.box(0, 0, 1000, 1000)), circleZone(t, "island", z.at(-500, 500), 100)},
			{circleZone(t, "range", z.at(0, 500), 900)},
			{},
		},
		[]Zone{circleZone(t, "mast", z.at(300, 300), 20), polygonZone(t, "barn", z.box(500, 500, 540, 600))})

	requireClearance(t, 10, "field", a.At(z.at(10, 500)))
	requireClearance(t, -30, "field", a.At(z.at(-30, 500)))
	requireClearance(t, 100, "island", a.At(z.at(-500, 500)))
	requireClearance(t, -50, "range", a.At(z.at(950, 500)))
	requireClearance(t, 30, "mast", a.At(z.at(300, 350)))
	requireClearance(t, -15, "barn", a.At(z.at(515, 550)))

	requireClearance(t, 25, "mast", a.Along(z.at(100, 345), z.at(450, 345)))
	requireClearance(t, -15, "mast", a.Along(z.at(100, 305), z.at(450, 305)))
	requireClearance(t, -20, "barn", a.Along(z.at(400, 550), z.at(777, 550)))
	requireClearance(t, -20, "barn", a.Along(z.at(501, 550), z.at(530, 550)))
	requireClearance(t, -200, "field", a.Along(z.at(100, 500), z.at(-199.99, 500)))
	require.InDelta(t, -200, a.Along(z.at(100, 500), z.at(-500, 500)).Metres, 0.02)
	requireClearance(t, 30, "mast", a.Along(z.at(300, 350), z.at(300, 350)))
}

func TestNoFixIsNeverLegal(t *testing.T) {
	equator := site{0.001, 0.001}
	square, disc := polygonZone(t, "", equator.box(-900, -900, 900, 900)), circleZone(t, "", equator.at(0, 0), 900)
	far := circleZone(t, "", zurich.at(0, 0), 10)
	for _, p := range []orb.Point{{}, {math.NaN(), 0.001}, {0.001, math.NaN()}, {math.Inf(1), 0}, {360.001, 0.001}} {
		require.Negative(t, square.Shape.DistanceM(p))
		require.Negative(t, disc.Shape.DistanceM(p))
		for _, a := range []Layer{flat([][]Zone{{square, disc}}, nil), flat(nil, []Zone{far})} {
			require.Positive(t, a.At(equator.at(0, 0)).Metres)
			require.Negative(t, a.At(p).Metres)
			require.Negative(t, a.Along(p, equator.at(0, 0)).Metres)
			require.Negative(t, a.Along(equator.at(0, 0), p).Metres)
		}
		open := flat(nil, nil)
		require.Equal(t, Clearance{Metres: math.Inf(1)}, open.At(p))
		require.Equal(t, Clearance{Metres: math.Inf(1)}, open.Along(p, zurich.at(0, 0)))
	}
}

func TestAlongMissesNothing(t *testing.T) {
	z := zurich
	wire := flat(nil, []Zone{polygonZone(t, "wire", z.box(123, -50, 123.005, 50))})
	require.Negative(t, wire.Along(z.at(-9000, 0), z.at(7000, 0)).Metres)

	block := flat(nil, []Zone{polygonZone(t, "block", z.box(0, 0, 100, 100))})
	require.Negative(t, block.Along(z.at(-300, 300.01), z.at(500, -499.99)).Metres)
	require.Positive(t, block.Along(z.at(-300, 299.99), z.at(500, -500.01)).Metres)

	bend := flat([][]Zone{{polygonZone(t, "bend", z.ring(0, 0, 200, 0, 200, 100, 100, 100, 100, 200, 0, 200))}}, nil)
	require.Negative(t, bend.Along(z.at(30, 170.01), z.at(150, 50.01)).Metres)
	require.Positive(t, bend.Along(z.at(30, 169.99), z.at(150, 49.99)).Metres)

	from := orb.Point{175, 78}
	mast := flat(nil, []Zone{circleZone(t, "mast", vincenty.Travel(from, 80, 123_456), 1)})
	requireClearance(t, -1, "mast", mast.Along(from, vincenty.Travel(from, 80, 200e3)))
	require.Negative(t, mast.Along(from, orb.Point{-5, -78}).Metres, "antipodes have no one leg")
}

func TestALegThatTouchesABoundaryIsIllegal(t *testing.T) {
	z := zurich
	block := []Zone{polygonZone(t, "block", z.box(0, 0, 100, 100))}
	require.Negative(t, flat(nil, block).Along(z.at(-50, -50), z.at(0, 0)).Metres)
	require.Negative(t, flat([][]Zone{block}, nil).Along(z.at(50, 50), z.at(0, 0)).Metres)
}

func TestKeepInsOfAGroupAreOneArea(t *testing.T) {
	z := zurich
	west := polygonZone(t, "west", z.box(0, 0, 200, 200))
	for name, c := range map[string]struct {
		others []Zone
		wantM  float64
	}{
		"overlapping": {[]Zone{polygonZone(t, "", z.box(199, 0, 400, 200))}, 100},
		"abutting":    {[]Zone{polygonZone(t, "", z.box(200, 0, 400, 200))}, 100},
		"rounded":     {[]Zone{polygonZone(t, "", z.box(200.05, 0, 400, 200))}, 100},
		"narrower":    {[]Zone{polygonZone(t, "", z.box(200, 70, 400, 150))}, 30},
		"butted on":   {[]Zone{polygonZone(t, "", z.box(200.03, 80, 400, 150))}, 20},
		"repeated":    {[]Zone{west, polygonZone(t, "", z.box(0, 0, 400, 200))}, 100},
		"three meet":  {[]Zone{polygonZone(t, "", z.box(200, 0, 400, 100)), polygonZone(t, "", z.box(200, 100, 400, 200))}, 100},
		"circle":      {[]Zone{circleZone(t, "", z.at(280, 100), 100)}, 60},
	} {
		t.Run(name, func(t *testing.T) {
			a := flat([][]Zone{append(c.others, west)}, nil)
			require.InDelta(t, c.wantM, a.At(z.at(200.02, 100)).Metres, 0.1)
			require.InDelta(t, c.wantM, a.Along(z.at(100, 100), z.at(300.04, 100)).Metres, 0.1)
			require.InDelta(t, -0.03, a.At(z.at(-0.03, 100)).Metres, 0.001)
			require.Negative(t, a.Along(z.at(200, 100), z.at(200, 201)).Metres, "along the seam and out")
		})
	}

	butted := flat([][]Zone{{west, polygonZone(t, "east", z.box(200.03, 80, 400, 150))}}, nil)
	requireClearance(t, 5, "west", butted.At(z.at(195, 40)))

	apart := flat([][]Zone{{west, polygonZone(t, "east", z.box(200.16, 0, 400, 200))}}, nil)
	require.Negative(t, apart.Along(z.at(100, 100), z.at(333, 100)).Metres)

	twoGroups := flat([][]Zone{{west}, {polygonZone(t, "east", z.box(150, 0, 400, 200))}}, nil)
	requireClearance(t, -100, "west", twoGroups.Along(z.at(175, 100), z.at(300, 100)))
}

func TestAirspaceKeepsItsOwnLists(t *testing.T) {
	zones := []Zone{circleZone(t, "mast", zurich.at(0, 0), 10)}
	in, out := flat([][]Zone{zones}, nil), flat(nil, zones)
	clear(zones)
	requireClearance(t, 10, "mast", in.At(zurich.at(0, 0)))
	requireClearance(t, -10, "mast", out.At(zurich.at(0, 0)))
}

func TestQueriesDoNotAllocate(t *testing.T) {
	z := zurich
	field := polygonZone(t, "", z.wavyRing(2000, 5000), z.box(0, 0, 50, 50))
	a := flat([][]Zone{{field, circleZone(t, "", z.at(2000, 0), 500)}},
		[]Zone{polygonZone(t, "", z.box(500, -50, 600, 50)), circleZone(t, "", z.at(900, 0), 30)})
	require.Zero(t, testing.AllocsPerRun(10, func() {
		field.Shape.DistanceM(z.at(10, 10))
		a.At(z.at(1900, 0))
		a.Along(z.at(-100, 10), z.at(5000, 0))
	}))
}
