package missions

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const bentLine = `{"type":"LineString","coordinates":[[8,47],[8.01,47],[8.01,47.01]]}`

func face(mode, coordinates string) string {
	return fmt.Sprintf(`<Polygon><altitudeMode>%s</altitudeMode><outerBoundaryIs><LinearRing><coordinates>%s</coordinates></LinearRing></outerBoundaryIs></Polygon>`, mode, coordinates)
}

var (
	floorFace = face("absolute", "8,47,600 8,47.01,600 8.01,47.01,600 8.01,47,600 8,47,600")
	roofFace  = face("absolute", "8,47,900 8.01,47,900 8.01,47.01,900 8,47.01,900 8,47,900")
	wallFaces = func() (text string) {
		corners := []string{"8,47", "8.01,47", "8.01,47.01", "8,47.01", "8,47"}
		for _, i := range []int{0, 2, 1, 3} {
			text += face("absolute", fmt.Sprintf("%[1]s,600 %[2]s,600 %[2]s,900 %[1]s,900 %[1]s,600", corners[i], corners[i+1]))
		}
		return text
	}()
)

func solidKML(faces ...string) string {
	return "<kml><Placemark><name>Block</name><MultiGeometry>" + strings.Join(faces, "") + "</MultiGeometry></Placemark></kml>"
}

func TestASolidIsOneZoneWithItsFloorAndCeiling(t *testing.T) {
	for text, want := range map[string]string{
		solidKML(floorFace, roofFace, wallFaces): "600 AMSL to 900 AMSL",
		solidKML(wallFaces, roofFace):            "600 AMSL to 900 AMSL",
		solidKML(roofFace, floorFace):            "600 AMSL to 900 AMSL",
		solidKML(wallFaces):                      "600 AMSL to 900 AMSL",
		solidKML(strings.Replace(floorFace, "absolute", "clampToGround", 1), roofFace):       "none to 900 AMSL",
		solidKML(strings.Replace(roofFace, "<Polygon>", "<Polygon><extrude>1</extrude>", 1)): "none to 900 AMSL",
		solidKML(strings.Replace(floorFace, "absolute", "relativeToGround", 1), roofFace):    "none to none",
		solidKML(roofFace): "none to none",
	} {
		got, err := keepOut(saved(t, "solid.kml", text))
		require.NoError(t, err)
		require.Len(t, got.KeepOut, 1)
		require.InDelta(t, 380.28, got.KeepOut[0].Shape.DistanceM(fieldMiddle), 0.05)
		requireLimits(t, want, got.KeepOut[0])
	}
}

func TestAnOutlineThatJustMissesClosingIsReadAsMeant(t *testing.T) {
	for _, last := range []string{"[8.000004,47.000004]", "[8.00001,46.99999]"} {
		got, err := keepIn(zoneFile(t, `{"type":"LineString","coordinates":[[8,47],[8.01,47],[8.01,47.01],[8,47.01],`+last+`]}`))
		require.NoError(t, err)
		require.InDelta(t, 380.28, got.KeepIn[0].Shape.DistanceM(fieldMiddle), 0.05)
	}
}

func TestWhatAKeepOutFileDrawsAndNoZoneCoversIsNotEnforced(t *testing.T) {
	const link = `<NetworkLink><Link><href>more.kml</href></Link></NetworkLink>`
	linked := strings.Replace(solidKML(roofFace), "<kml>", "<kml>"+link, 1)
	for want, text := range map[string]string{
		"does not close":            collectionOf(fieldPolygon, bentLine),
		"a point without a radius":  collectionOf(fieldPolygon, `{"type":"Point","coordinates":[8.1,47]}`),
		`"buffer_m" is not applied`: featureOf(`{"buffer_m":50}`, fieldPolygon),
		`"radius" is not applied`:   featureOf(`{"radius":5000}`, fieldPolygon),
		"NetworkLink":               linked,
	} {
		got, err := keepOut(zoneFile(t, text))
		require.NoError(t, err)
		requireFinding(t, got, NotEnforced, want)
	}
	got, err := keepOut(zoneFile(t, collectionOf(fieldPolygon, fieldPoint)))
	require.NoError(t, err)
	requireFinding(t, got, Caution, "a point without a radius") // it only marks the zone

	got, err = LoadKeepOut(zoneFile(t, linked), Choice{Only: []string{"Block"}})
	require.NoError(t, err)
	requireFinding(t, got, NotEnforced, "NetworkLink")
	got, err = LoadKeepOut(zoneFile(t, linked), Choice{Except: []string{"NetworkLink"}})
	require.NoError(t, err)
	require.NotContains(t, strings.Join(got.Warnings(), ""), "NetworkLink")
}

func TestALineAndAWidthMakeACorridor(t *testing.T) {
	for wantM, c := range map[float64]struct {
		properties string
		widthM     float64
	}{50: {`{"width_m":100}`, 0}, 40: {`{"width_m":100}`, 80}, 30.48: {`{"Width":"200 ft"}`, 0}, 20: {`{"width":2}`, 40}} {
		got, err := LoadKeepIn(zoneFile(t, featureOf(c.properties, bentLine)), Choice{WidthM: c.widthM})
		require.NoError(t, err)
		require.Len(t, got.KeepIn, 1)
		shape := got.KeepIn[0].Shape
		for _, onLine := range []orb.Point{{8, 47}, {8.005, 47}, {8.01, 47}, {8.01, 47.01}} {
			require.InDelta(t, wantM, shape.DistanceM(onLine), 0.1)
		}
		require.InDelta(t, wantM-100, shape.DistanceM(geo.Travel(orb.Point{8.005, 47}, 180, 100)), 0.1)
	}
	_, err := keepIn(zoneFile(t, featureOf(`{"width":2}`, bentLine)))
	require.ErrorContains(t, err, `"width" has no unit`)

	loop, err := LoadKeepIn(zoneFile(t, `{"type":"LineString","coordinates":`+fieldRing+`}`), Choice{WidthM: 60})
	require.NoError(t, err)
	require.InDelta(t, 30-380.28, loop.KeepIn[0].Shape.DistanceM(fieldMiddle), 0.1)
	loop, err = LoadKeepOut(zoneFile(t, `{"type":"LineString","coordinates":`+fieldRing+`}`), Choice{WidthM: 60})
	require.NoError(t, err)
	require.Positive(t, loop.KeepOut[0].Shape.DistanceM(fieldMiddle), "it may be a zone's outline")
	require.Contains(t, strings.Join(loop.Warnings(), "\n"), "to leave the inside clear")
}

func TestALongEdgeAllowsFlightOnlyWhereBothReadingsDo(t *testing.T) {
	south := polygonOf(`[[8,52],[8.6,52],[8.6,52.3],[8,52.3],[8,52]]`)
	// The shortest way bows 42 m north of each parallel.
	inDegreesOnly, onGlobeOnly := orb.Point{8.3, 52.0002}, orb.Point{8.3, 52.3002}
	in, err := keepIn(zoneFile(t, south))
	require.NoError(t, err)
	out, err := keepOut(zoneFile(t, south))
	require.NoError(t, err)
	found, err := Inspect(zoneFile(t, south), "")
	require.NoError(t, err)
	for _, disputed := range []orb.Point{inDegreesOnly, onGlobeOnly} {
		require.Less(t, in.KeepIn[0].Shape.DistanceM(disputed), -15.0)
		require.Greater(t, out.KeepOut[0].Shape.DistanceM(disputed), 15.0)
		require.Negative(t, found.At(disputed).Metres)
	}

	both, err := keepIn(zoneFile(t, collectionOf(south, polygonOf(`[[8,52.3],[8.6,52.3],[8.6,52.6],[8,52.6],[8,52.3]]`))))
	require.NoError(t, err)
	require.Greater(t, both.clearance(onGlobeOnly).Metres, 1000.0, "a shared edge is no boundary")
}

func TestACorridorCanFollowAJaggedTrack(t *testing.T) {
	jitter := rand.New(rand.NewPCG(1, 2))
	vertices := make([]string, 3000)
	for i := range vertices {
		vertices[i] = fmt.Sprintf("[%.7f,%.7f]", 8+float64(i)*5e-6+3e-5*jitter.Float64(), 47+2e-5*jitter.Float64())
	}
	got, err := LoadKeepIn(zoneFile(t, `{"type":"LineString","coordinates":[`+strings.Join(vertices, ",")+`]}`), Choice{WidthM: 200})
	require.NoError(t, err)
	require.InDelta(t, 101, got.KeepIn[0].Shape.DistanceM(orb.Point{8.007, 47.00001}), 1)
}

func TestAFencePolygonOfTwoVerticesIsRefusedForThat(t *testing.T) {
	_, err := keepIn(saved(t, "f.waypoints", "QGC WPL 110\n0 0 3 5001 2 0 0 0 46 7 0 1\n1 0 3 5001 2 0 0 0 46.001 7 0 1\n"))
	require.ErrorContains(t, err, "a polygon needs at least three")
}
