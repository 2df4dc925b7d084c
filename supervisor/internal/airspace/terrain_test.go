package airspace

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/terrain"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions"
)

var home = geo.Place{Point: orb.Point{8.51, 47.41}, Height: 500}

// relief is a terrain model, as heights above home. NaN is a void.
type relief func(at geo.Vec) float64

func (r relief) Patch(key terrain.Key) (*terrain.Patch, error) {
	return terrain.NewPatch(key, false, func(p orb.Point) (float64, bool) {
		upM := r(geo.Offset(home.Point, p))
		return float64(home.Height) + upM, !math.IsNaN(upM)
	}), nil
}

func bump(offM, heightM, widthM float64) float64 {
	return heightM * math.Exp(-offM*offM/(widthM*widthM))
}

var (
	ridge = relief(func(at geo.Vec) float64 { return bump(at.North-500, 120, 150) })
	knoll = relief(func(at geo.Vec) float64 { return bump(at.Sub(geo.Vec{North: 500}).Len(), 200, 70) })
)

func at(northM, eastM, upM float64) geo.Place {
	return geo.Place{Point: geo.Move(home.Point, geo.Vec{North: northM, East: eastM}), Height: home.Height + geo.AMSL(upM)}
}

func mapOf(files missions.Contents, change func(*config.Config)) *Map {
	cfg := config.Default()
	if change != nil {
		change(&cfg)
	}
	return Build(&cfg, &files, Source{Home: home, TakeOff: home, Near: at(1000, 0, 0).Point})
}

func routeHome(m *Map, from geo.Place, flown *Flown) Route {
	return m.Route(new(NewBuffer()), new(m.AircraftAt(from, flown, mavlink.Reading[geo.AMSL]{})), 0, 30)
}

// heightsAGL walks a route over the true ground, with no help from the map.
func heightsAGL(ground relief, from geo.Place, route Route) (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for _, to := range route.Points {
		way := geo.Offset(from.Point, to.Point)
		for alongM := 0.0; alongM <= way.Len(); alongM += 2 {
			aglM := float64(to.Height-home.Height) - ground(geo.Offset(home.Point, geo.Move(from.Point, way.Unit().Scale(alongM))))
			least, most = min(least, aglM), max(most, aglM)
		}
		from = to
	}
	return least, most
}

func TestRoutesKeepTheirClearanceAndStayUnderACeilingThatFollowsTheGround(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 15))
	for range 40 {
		var hills [4][4]float64
		for i := range hills {
			hills[i] = [4]float64{400 + 700*random.Float64(), 800*random.Float64() - 400, 300*random.Float64() - 100, 150 + 100*random.Float64()}
		}
		bumps := func(at geo.Vec) (upM float64) {
			for _, h := range hills {
				upM += bump(at.Sub(geo.Vec{North: h[0], East: h[1]}).Len(), h[2], h[3])
			}
			return upM
		}
		ground := relief(func(at geo.Vec) float64 { return bumps(at) - bumps(geo.Vec{}) })
		from := at(1400, 0, ground(geo.Vec{North: 1400})+40)
		route := routeHome(mapOf(missions.Contents{Terrain: ground}, func(c *config.Config) { c.Fence.CeilingAGLM = 120 }), from, nil)
		require.NotNil(t, route.Points)
		least, most := heightsAGL(ground, from, route)
		require.Greater(t, least, 17.0)
		require.Less(t, most, 120.0)
	}
}

func TestARouteGoesRoundAHillIfThatIsCheaperOrTheOnlyWay(t *testing.T) {
	from := at(1000, 0, 40)
	over := routeHome(mapOf(missions.Contents{Terrain: ridge}, nil), from, nil)
	require.Len(t, over.Points, 1)
	require.InDelta(t, 640, float64(over.Height), 2)

	for _, ceilingM := range []geo.AboveHome{0, 100} {
		round := routeHome(mapOf(missions.Contents{Terrain: knoll}, func(c *config.Config) { c.Fence.CeilingM = ceilingM }), from, nil)
		require.Len(t, round.Points, 2)
		require.Less(t, float64(round.Height), 560.0)
		least, _ := heightsAGL(knoll, from, round)
		require.Greater(t, least, 18.0)
	}
	require.Nil(t, routeHome(mapOf(missions.Contents{Terrain: ridge}, func(c *config.Config) { c.Fence.CeilingM = 100 }), from, nil).Points)
}

// flownAlong follows a flight north, at a height above home for each distance.
func flownAlong(toM float64, upM func(northM float64) float64) *Flown {
	var f Flown
	for northM := 0.0; northM <= toM; northM++ {
		here := at(northM, 0, upM(northM))
		f.Follow(here, here.Height)
	}
	return &f
}

func TestUnknownGroundIsNotFlatGround(t *testing.T) {
	overRidge := flownAlong(1000, func(northM float64) float64 { return ridge(geo.Vec{North: northM}) + 40 })
	unknown, flat := mapOf(missions.Contents{}, nil), mapOf(missions.Contents{}, func(c *config.Config) { c.Terrain.Flat = true })
	require.InDelta(t, 660, float64(routeHome(unknown, at(1000, 0, 40), overRidge).Height), 2)
	require.InDelta(t, 660, float64(routeHome(unknown, at(0, 900, 40), overRidge).Height), 2, "the ridge may run there too")
	require.InDelta(t, 540, float64(routeHome(unknown, at(150, 0, 40), overRidge).Height), 2, "this side of it")
	require.InDelta(t, 540, float64(routeHome(flat, at(1000, 0, 40), overRidge).Height), 2)

	hop := flownAlong(1000, func(northM float64) float64 { return map[bool]float64{true: 150, false: 40}[northM == 503] })
	require.InDelta(t, 540, float64(routeHome(unknown, at(1000, 0, 40), hop).Height), 2, "a climb on the spot says nothing of the ground")

	void := relief(func(at geo.Vec) float64 { return map[bool]float64{true: math.NaN()}[math.Abs(at.North-500) < 200] })
	require.InDelta(t, 660, float64(routeHome(mapOf(missions.Contents{Terrain: void}, nil), at(1000, 0, 40), overRidge).Height), 2)
}

func TestNothingDescendsForACeilingTowardsGroundThatMayBeThere(t *testing.T) {
	crest, toCrest := at(500, 0, 160), flownAlong(500, func(northM float64) float64 { return ridge(geo.Vec{North: northM}) + 40 })
	straightUp := &Flown{}
	straightUp.Follow(at(500, 0, 40), 540)
	for name, c := range map[string]struct {
		ground   terrain.Source
		flat     bool
		flown    *Flown
		descends bool
	}{
		"unknown ground":          {flown: toCrest},
		"a modelled ridge":        {ground: ridge, flown: toCrest},
		"level, as stated":        {flat: true, flown: toCrest, descends: true},
		"level, as modelled":      {ground: relief(func(geo.Vec) float64 { return 0 }), flown: toCrest, descends: true},
		"the way that it came up": {flown: straightUp, descends: true},
	} {
		m := mapOf(missions.Contents{Terrain: c.ground}, func(cfg *config.Config) { cfg.Fence.CeilingM, cfg.Terrain.Flat = 120, c.flat })
		_, descends := m.WayIn(new(m.AircraftAt(crest, c.flown, mavlink.Reading[geo.AMSL]{})))
		require.Equal(t, c.descends, descends, name)
		route := routeHome(m, crest, c.flown)
		require.NotNil(t, route.Points, name)
		require.Equal(t, !c.descends, route.OverCeiling, name)
	}
}

func TestARouteDoesNotClimbThroughTheCeilingForAnAltitudeThatIsOnlyPlanned(t *testing.T) {
	site, here := at(1000, 0, 0), at(200, 0, 40)
	m := mapOf(missions.Contents{}, func(c *config.Config) { c.Fence.CeilingM = 100 })
	for plannedM, legal := range map[float64]bool{80: true, 150: false} {
		flown := &Flown{Destination: site.Point, Ahead: at(0, 0, plannedM).Height}
		flown.Follow(at(0, 0, 40), here.Height)
		flown.Follow(here, here.Height)
		route := Route{Site: Site{Ground: site}, Height: here.Height, Points: []geo.Place{site}}
		require.Equal(t, legal, m.Vet(&route, new(NewBuffer()), new(m.AircraftAt(here, flown, mavlink.Reading[geo.AMSL]{}))), "%g m planned", plannedM)
		if legal {
			require.Equal(t, flown.Ahead, route.Height)
		}
	}
}

func TestAKeepOutsTopIsMeasuredFromItsOwnGround(t *testing.T) {
	shape, err := geofence.Circle(at(500, 0, 0).Point, 100)
	require.NoError(t, err)
	heliport := []geofence.Zone{{Name: "heliport", Shape: shape, Ceiling: geofence.Limit{Metres: 120, Datum: geofence.AboveGround}}}
	m := mapOf(missions.Contents{KeepOut: heliport, Terrain: ridge}, nil)
	require.False(t, m.IsLegal(at(0, 0, 200), at(1000, 0, 200)), "80 m above the ground")
	require.True(t, m.IsLegal(at(0, 0, 245), at(1000, 0, 245)))

	void := relief(func(at geo.Vec) float64 { return map[bool]float64{true: math.NaN()}[math.Abs(at.North-550) < 20] })
	require.False(t, mapOf(missions.Contents{KeepOut: heliport, Terrain: void}, nil).IsLegal(at(0, 0, 900), at(1000, 0, 900)))
}

func TestAModelThatDisagreesWithHomeIsNotUsed(t *testing.T) {
	m := mapOf(missions.Contents{Terrain: relief(func(geo.Vec) float64 { return 48 })}, nil)
	require.Equal(t, []Warning{{Trouble: TerrainDisagrees}}, m.Warnings)
	require.Nil(t, m.Terrain)

	// A small difference costs margin on both sides, whichever way it points.
	for offM, wantM := range map[float64]float64{10: 40, -10: 50} {
		m = mapOf(missions.Contents{Terrain: relief(func(geo.Vec) float64 { return offM })}, func(c *config.Config) { c.Fence.CeilingAGLM = 120 })
		margins := m.MarginsOf(at(0, 0, 50), at(500, 0, 50))
		require.InDelta(t, wantM, margins.ClearanceM, 0.1)
		require.InDelta(t, 70+min(offM, 0), margins.HeadroomM, 0.1)
	}
}

// BenchmarkRoutesOverHills routes to 20 sites among 50 zones, beside the same on the flat.
func BenchmarkRoutesOverHills(b *testing.B) {
	random, files := rand.New(rand.NewPCG(1, 2)), missions.Contents{}
	somewhere := func() orb.Point { return at(3000*random.Float64()-1000, 3000*random.Float64()-1500, 0).Point }
	for len(files.KeepOut) < 50 {
		shape, _ := geofence.Circle(somewhere(), 40)
		files.KeepOut = append(files.KeepOut, geofence.Zone{Shape: shape})
	}
	for len(files.Sites) < 19 {
		files.Sites = append(files.Sites, missions.Site{Point: somewhere()})
	}
	rolling := relief(func(at geo.Vec) float64 { return 60 * math.Sin(at.North/200) * math.Cos(at.East/300) })
	for name, ground := range map[string]terrain.Source{"flat": nil, "hills": rolling} {
		files.Terrain = ground
		m, buffer := mapOf(files, nil), NewBuffer()
		b.Run(name, func(b *testing.B) {
			for i := 0.0; b.Loop(); i++ {
				from := m.AircraftAt(at(1000, math.Mod(i, 10), 0), nil, mavlink.Reading[geo.AMSL]{})
				for site := range m.Sites {
					m.Route(&buffer, &from, site, 30)
				}
			}
		})
	}
}

func TestACeilingFollowsTheGroundWhileHomeIsUnknown(t *testing.T) {
	cfg, crest := config.Default(), at(500, 0, 0).Point
	cfg.Fence.CeilingAGLM = 60
	m := Build(&cfg, &missions.Contents{Terrain: ridge}, Source{Home: geo.Place{Height: home.Height}, Near: crest})
	require.InDelta(t, 180, float64(m.CeilingAt(crest)-home.Height), 3)
	require.Empty(t, m.Warnings)
}
