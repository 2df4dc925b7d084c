package terrain

import (
	"math"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// ramp rises eastwards by a metre an arc-second, through zero at the antimeridian.
type ramp struct{}

func (ramp) Patch(key Key) (*Patch, error) {
	return NewPatch(key, false, func(p orb.Point) (float64, bool) { return math.Remainder(p.Lon()-180, 360) * 3600, true }), nil
}

func TestGroundAcrossAntimeridian(t *testing.T) {
	west, east := orb.Point{180 - 10*secondDeg, 0.001}, orb.Point{-180 + 20*secondDeg, 0.002}
	g, err := Load(ramp{}, []Key{KeyAt(east), KeyAt(west)})
	require.NoError(t, err)
	for p, wantM := range map[orb.Point]float64{west: -10, east: 20, {180, 0}: 0} {
		height, known := g.HeightAt(p)
		assert.True(t, known)
		assert.InDelta(t, wantM, float64(height), 1e-3)
	}
	for _, box := range []orb.Bound{{Min: west, Max: east}, {Min: west, Max: orb.Point{east[0] + 360, east[1]}}} {
		low, high, known := g.Within(box)
		assert.True(t, known)
		assert.InDeltaSlice(t, []float64{-10, 20}, []float64{float64(low), float64(high)}, 1e-3)
	}
	for _, p := range []orb.Point{{0, 0}, {180, 1}, {unknown, 0}, {180, unknown}, {math.Inf(1), 0}} {
		for _, ground := range []*Ground{g, nil} {
			_, known := ground.HeightAt(p)
			_, _, boxKnown := ground.Within(p.Bound())
			assert.False(t, known || boxKnown, "at %v", p)
		}
	}
}

func TestWithinAVoidIsUnknown(t *testing.T) {
	g, err := Load(openPictures(t, picture{value: holed(srtmVoid)}), []Key{KeyAt(seconds(5, 5))})
	require.NoError(t, err)
	_, _, known := g.Within(orb.Bound{Min: seconds(2, 8), Max: seconds(8, 2)})
	assert.False(t, known)
	_, _, known = g.Within(orb.Bound{Min: seconds(2, 8), Max: seconds(2, 2)})
	assert.True(t, known)
}

func TestLoadRefusesHalfTheWorld(t *testing.T) {
	_, err := Load(ramp{}, []Key{{0, -5000}, {10000, 5000}})
	assert.ErrorContains(t, err, "too far apart")
}

func TestPatchBytes(t *testing.T) {
	for _, fine := range []bool{false, true} {
		patch := NewPatch(Key{1, 2}, fine, func(p orb.Point) (float64, bool) { return p.Lat(), p.Lon() > 0.02 })
		parsed, err := ParsePatch(patch.Key, patch.Bytes())
		require.NoError(t, err)
		assert.Equal(t, patch.Bytes(), parsed.Bytes())
	}
	_, err := ParsePatch(Key{}, []byte("short"))
	assert.Error(t, err)
}

func TestTileName(t *testing.T) {
	for key, want := range map[Key]string{{480, 2879}: "N47E008", {-1, -1}: "S01W001", {}: "N00E000", {10800, -60}: "S01W180"} {
		assert.Equal(t, want, key.TileName())
	}
}
