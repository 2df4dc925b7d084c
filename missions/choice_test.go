package missions

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

func placemark(name string, halfDeg float64) string {
	west, south, east, north := 8.005-halfDeg, 47.005-halfDeg, 8.005+halfDeg, 47.005+halfDeg
	return fmt.Sprintf(`<Placemark id="%d"><name>%s</name>%s</Placemark>`, int(1e4*halfDeg), name,
		face("clampToGround", fmt.Sprintf("%[1]f,%[2]f %[3]f,%[2]f %[3]f,%[4]f %[1]f,%[4]f", west, south, east, north)))
}

var soraKML = `<kml><Document><Folder><name>Volumes</name>` + placemark("Flight Geography", 0.004) + placemark("Contingency Volume", 0.005) +
	`</Folder><Folder><name>No-fly</name>` + placemark("NFZ (school)", 0.001) + placemark("NFZ mast", 0.0002) + `</Folder></Document></kml>`

func TestAreasAreChosenByNameIDFolderOrType(t *testing.T) {
	published := func(id, kind string) string {
		return featureOf(`{"identifier":"`+id+`","name":"Town","restriction":"`+kind+`"}`, fieldPolygon)
	}
	national := collectionOf(published("007", "PROHIBITED"), published("008", "REQ_AUTHORIZATION"))
	for _, c := range []struct {
		text         string
		only, except []string
		want         []string
	}{
		{soraKML, []string{" contingency  VOLUME"}, nil, []string{"Contingency Volume"}},
		{soraKML, []string{"*NFZ*"}, nil, []string{"NFZ (school)", "NFZ mast"}},
		{soraKML, []string{"No-fly"}, []string{"NFZ (school)"}, []string{"NFZ mast"}},
		{soraKML, []string{"40", "placemark 4"}, nil, []string{"Flight Geography", "NFZ mast"}},
		{national, nil, []string{"007"}, []string{"008 Town"}},
		{national, nil, []string{"REQ_AUTHORISATION"}, []string{"007 Town"}},
		{national, nil, []string{"Town"}, nil},
		{sample(t, "airspace.openair"), []string{"CTR", "R-7"}, nil, []string{"Airfield", "Range"}},
	} {
		got, err := LoadKeepOut(zoneFile(t, c.text), Choice{Only: c.only, Except: c.except})
		require.NoError(t, err, c)
		var names []string
		for _, zone := range got.KeepOut {
			names = append(names, zone.Name)
		}
		require.Equal(t, c.want, names)
		for _, pattern := range c.except {
			requireFinding(t, got, Exemption, fmt.Sprintf("exempt by except: %q", pattern))
		}
	}
}

func TestAPatternThatMatchesNothingIsAnError(t *testing.T) {
	for want, choice := range map[string]Choice{
		`only: "Contingency" matches no name, id, folder or type; the file has "Flight Geography"`: {Only: []string{"Flight*", "Contingency"}},
		`except: "NFZ.mast" matches no`: {Except: []string{"NFZ.mast"}},
		"leave no area":                 {Only: []string{"NFZ mast"}, Except: []string{"No-fly"}},
	} {
		_, err := LoadKeepIn(zoneFile(t, soraKML), choice)
		require.ErrorContains(t, err, want)
	}
}

func TestAHiddenAreaNeverWidensTheFence(t *testing.T) {
	const hide = "<visibility>0</visibility>"
	path := zoneFile(t, "<kml><Document>"+placemark("Field", 0.004)+"<Folder>"+hide+placemark("old draft", 0.05)+"</Folder></Document></kml>")
	_, err := keepIn(path)
	require.ErrorContains(t, err, `("old draft") is hidden on the map, and would widen the fence beyond placemark 1 ("Field"); choose`)
	for _, choice := range []Choice{{Only: []string{"Field"}}, {Only: []string{"old draft"}}, {AllKeepIns: true}} {
		_, err = LoadKeepIn(path, choice)
		require.NoError(t, err)
	}
	got, err := keepOut(path)
	require.NoError(t, err)
	require.Len(t, got.KeepOut, 2)
}

func TestAnAreaThatCallsItselfNoFlyIsNoKeepIn(t *testing.T) {
	path := zoneFile(t, collectionOf(featureOf(`{"geofence_type":"dfence"}`, fieldPolygon),
		`{"type":"Feature","geofence_type":"nfz","properties":{"radius":900},"geometry":`+fieldPoint+`}`))
	_, err := keepIn(path)
	require.ErrorContains(t, err, "feature 2 calls itself a no-fly zone")
	got, err := LoadKeepIn(path, Choice{Except: []string{"nfz"}})
	require.NoError(t, err)
	require.Len(t, got.KeepIn, 1)
}
