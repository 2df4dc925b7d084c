package scenario

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFilesThatDescribeTheGroundLieBesideTheScenario(t *testing.T) {
	for text, want := range map[string]string{
		"village.kml":       "/flights/village.kml",
		"/maps/village.kml": "/maps/village.kml",
		"[a.kml, {file: roads.kml, width_m: 30}]": `["/flights/a.kml",{"file":"/flights/roads.kml","width_m":30}]`,
		"[a.kml": "[a.kml",
	} {
		s := Scenario{Config: map[string]string{noLandKey: text}}
		s.anchorPaths("/flights")
		assert.Equal(t, want, s.Config[noLandKey])
	}
}
