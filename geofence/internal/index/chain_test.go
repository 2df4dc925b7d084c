package index

import (
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

func TestBoundHoldsAnEdgeWhereItRisesAboveItsChord(t *testing.T) {
	for _, from := range []orb.Point{{8, 0}, {8, 45}, {8, 89}} {
		edge := surface.Arc{A: surface.At(from), B: surface.At(orb.Point{8, from.Lat() + 0.017})}
		middle, _ := edge.Halves()
		require.Negative(t, NewChain([]surface.Point{edge.A, edge.B}).Bound.GapM(&Capsule{Axis: surface.Spot(middle.B)}))
	}
}

func TestGroundHoldsTheBulgeOfALargeRing(t *testing.T) {
	corners := []surface.Point{surface.At(orb.Point{0, 40}), surface.At(orb.Point{12, 40}), surface.At(orb.Point{6, 48})}
	points := corners[:1:1]
	for i, corner := range corners {
		points = surface.Arc{A: corner, B: corners[(i+1)%3]}.AppendGeodesic(points)
	}
	flat := corners[0].Add(corners[1]).Add(corners[2]).Scale(1.0 / 3)
	chain := NewChain(points)
	require.Greater(t, chain.Ground().RadiusM-chain.Bound.RadiusM, flat.Settle().Sub(flat).Len())
	require.True(t, chain.Encloses(flat.Settle()))
}
