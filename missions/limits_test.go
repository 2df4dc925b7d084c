package missions

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence"
)

func requireLimits(t *testing.T, want string, z geofence.Zone) {
	t.Helper()
	word := func(l geofence.Limit) string {
		if l.Datum == geofence.Unlimited {
			return "none"
		}
		return fmt.Sprintf("%.0f %s", l.Metres, map[geofence.Datum]string{geofence.AboveGround: "AGL", geofence.AboveSea: "AMSL"}[l.Datum])
	}
	require.Equal(t, want, word(z.Floor)+" to "+word(z.Ceiling), z.Name)
}

func requireFinding(t *testing.T, got Contents, kind Kind, text string) {
	t.Helper()
	require.True(t, slices.ContainsFunc(got.Findings, func(f Finding) bool { return f.Kind == kind && strings.Contains(f.String(), text) }),
		"no finding of kind %d has %q among %q", kind, text, got.Warnings())
}

func TestARadiusIsReadInItsOwnUnit(t *testing.T) {
	for text, wantM := range map[string]float64{
		featureOf(`{"radius":5,"radiusUnit":"km"}`, fieldPoint):    5000,
		featureOf(`{"radius_km":5}`, fieldPoint):                   5000,
		featureOf(`{"RADIUSKM":"0.5"}`, fieldPoint):                500,
		featureOf(`{"radius":3,"uom":"NM"}`, fieldPoint):           5556,
		featureOf(`{"radius":"1000 ft"}`, fieldPoint):              304.8,
		featureOf(`{"radius":5,"distance_unit":"km"}`, fieldPoint): 5000,
		featureOf(`{"diameter_m":100}`, fieldPoint):                50,
		`{"features":[{"identifier":"T","restriction":"PROHIBITED","geometry":[{"uomDimensions":"FT",
			"horizontalProjection":{"type":"Circle","center":[8.005,47.005],"radius":3000}}]}]}`: 914.4,
		`<kml><Placemark><ExtendedData><Data name="radius_km"><value>2</value></Data></ExtendedData>
			<Point><coordinates>8.005,47.005</coordinates></Point></Placemark></kml>`: 2000,
	} {
		got, err := keepOut(zoneFile(t, text))
		require.NoError(t, err, text)
		require.InDelta(t, wantM, got.KeepOut[0].Shape.DistanceM(fieldMiddle), 0.01, text)
	}
}

func TestARadiusThatIsNotUnderstoodIsRefusedByName(t *testing.T) {
	for properties, want := range map[string]string{
		`{"radius":5,"radiusUnit":"furlong"}`: `"radius" is in "furlong"`,
		`{"radius_yards":5}`:                  `"radius_yards" looks like a radius`,
		`{"radius_mm":5}`:                     `"radius_mm" is in "mm"`,
		`{"radius":100,"diameter":2000}`:      `"radius" and "diameter" differ`,
		`{"radius":100,"radius":900}`:         `"radius" and "radius" differ`,
		`{"radius_m":1,"unit":"km"}`:          `"radius_m" is said to be both "m" and "km"`,
		`{"radius":"1.000 m"}`:                "decimals or thousands",
		`{"radius":100,"buffer":5}`:           `"buffer" looks like a radius`,
		`{"radius":"1,500"}`:                  `"radius" is "1,500"`,
		`{"radius_m":50,"radius_km":5}`:       `"radius_km" and "radius_m" differ`,
	} {
		path := zoneFile(t, collectionOf(fieldPolygon, featureOf(properties, fieldPoint)))
		got, err := keepOut(path)
		require.NoError(t, err)
		requireFinding(t, got, NotEnforced, want)
		_, err = keepIn(path)
		require.ErrorContains(t, err, want)
	}
}

func layered(layer string) string { return `{"layer":` + layer + `,` + fieldPolygon[1:] }

func TestHeightsAreReadWhereverTheyAreStated(t *testing.T) {
	for text, want := range map[string]string{
		`{"properties":{"ceiling_agl_m":50},` + collectionOf(fieldPolygon)[1:]:                                                                           "none to 50 AGL",
		`<kml><Folder><ExtendedData><x:ceiling>50 m AGL</x:ceiling></ExtendedData>` + placemark("Field", 0.005) + `</Folder></kml>`:                      "none to 50 AGL",
		layered(`{"upper":400,"upperReference":"AGL","unit":"ft"}`):                                                                                      "none to 122 AGL",
		layered(`{"upperLimit":20,"upperVerticalReference":"AGL","uom":"m"}`):                                                                            "none to 20 AGL",
		featureOf(`{"layer":{"upper":20,"upperReference":"AGL","uom":"m"}}`, fieldPolygon):                                                               "none to 20 AGL",
		featureOf(`{"ceiling_agl_m":120,"floor_amsl_ft":2000}`, fieldPolygon):                                                                            "610 AMSL to 120 AGL",
		featureOf(`{"MAX_ALT":"400 ft AGL","min_alt":"GND"}`, fieldPolygon):                                                                              "none to 122 AGL",
		featureOf(`{"upperLimit":{"value":900,"unit":"m","referenceDatum":"MSL"}}`, fieldPolygon):                                                        "none to 900 AMSL",
		featureOf(`{"stroke-width":2,"altitudeMode":"clampToGround","altitude":0,"layer":"fields"}`, fieldPolygon):                                       "none to none",
		featureOf(`{"lowerLimit":300,"upperLimit":900,"uomDimensions":"M","lowerVerticalReference":"AGL","upperVerticalReference":"AGL"}`, fieldPolygon): "300 AGL to 900 AGL",
	} {
		got, err := keepIn(zoneFile(t, text))
		require.NoError(t, err, text)
		require.Empty(t, got.Findings)
		requireLimits(t, want, got.KeepIn[0])
	}
}

func TestAHeightThatIsNotUnderstoodRefusesAKeepInAndNeverNarrowsAKeepOut(t *testing.T) {
	for text, want := range map[string]string{
		featureOf(`{"ceiling":120}`, fieldPolygon):                                         `"ceiling" has no unit`,
		featureOf(`{"ceiling_m":120}`, fieldPolygon):                                       `"ceiling_m" does not say whether it is above ground`,
		featureOf(`{"altitude":120}`, fieldPolygon):                                        `"altitude" looks like a limit`,
		featureOf(`{"permitted height":"up to 50 m"}`, fieldPolygon):                       `"permitted height" looks like a limit`,
		layered(`{"oben":120}`):                                                            `"oben" in its layer`,
		featureOf(`{"ceiling_agl_m":50}`, layered(`{"upper":120,"upperReference":"AGL"}`)): "given twice and the two differ",
		featureOf(`{"ceiling_agl_m":150,"max_alt":"50 m AGL"}`, fieldPolygon):              "given twice",
		featureOf(`{"floor_amsl_m":700,"min_alt":"GND"}`, fieldPolygon):                    "given twice",
		featureOf(`{"ceiling_agl_m":550,"upperVerticalReference":"AMSL"}`, fieldPolygon):   `both "agl" and "amsl"`,
		featureOf(`{"ceiling_agl_ft":"150 m"}`, fieldPolygon):                              `both "m" and "ft"`,
		featureOf(`{"Obergrenze":"50 m AGL"}`, fieldPolygon):                               `"Obergrenze" looks like a limit`,
		featureOf(`{"zmax":50}`, fieldPolygon):                                             `"zmax" looks like a limit`,
	} {
		_, err := keepIn(zoneFile(t, text))
		require.ErrorContains(t, err, want)
		got, err := keepOut(zoneFile(t, text))
		require.NoError(t, err)
		requireFinding(t, got, Caution, want)
		requireLimits(t, "none to none", got.KeepOut[0])

		flown, err := LoadKeepIn(zoneFile(t, text), Choice{AsFlown: true})
		require.NoError(t, err, "a record of a flight with it must still open")
		require.Len(t, flown.KeepIn, 1)
	}
}

func TestACellOfAFacilityMapIsACeiling(t *testing.T) {
	for properties, want := range map[string]string{
		`{"CEILING":100,"UNIT":"Feet","APT1_FAAID":"ZZZ"}`:     "30 AGL to none",
		`{"CEILING":200,"UNIT":"ZZZ ATCT","APT1_NAME":"Town"}`: "61 AGL to none",
		`{"CEILING":0,"UNIT":"Feet","APT1_FAAID":"ZZZ"}`:       "none to none",
	} {
		got, err := keepOut(zoneFile(t, featureOf(properties, fieldPolygon)))
		require.NoError(t, err)
		require.Empty(t, got.Findings)
		requireLimits(t, want, got.KeepOut[0])
	}
}

func TestATopAboveGroundIsNoTopUnlessTheGroundIsFlat(t *testing.T) {
	got, err := LoadKeepOut(zoneFile(t, layered(`{"upper":120,"upperReference":"AGL"}`)), Choice{})
	require.NoError(t, err)
	requireLimits(t, "none to none", got.KeepOut[0])
	requireFinding(t, got, Caution, "so it has no top")
}

func TestASetIsNotEnforcedOutsideItsDates(t *testing.T) {
	got, err := keepOut(zoneFile(t, `{"metadata":{"validFrom":"2025-01-01T00:00:00Z","validTo":"2025-07-01T00:00:00Z"},`+collectionOf(fieldPolygon)[1:]))
	require.NoError(t, err)
	requireFinding(t, got, NotEnforced, "until 2025-07-01")
	require.True(t, got.Findings[0].Unless.Includes(time.Date(2025, time.March, 1, 0, 0, 0, 0, time.UTC)))
}
