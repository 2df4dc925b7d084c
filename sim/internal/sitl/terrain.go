package sitl

import (
	"math"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// survey is the ground that the station gives ArduCopter when it asks.
type survey struct {
	home   geo.Place
	ground aircraft.Ground
}

// giveTerrain gives ArduCopter the ground that the built-in one would know, and waits until it has loaded.
func (s *SITL) giveTerrain() error {
	if s.isPX4() || s.spec.Ground != nil && !s.spec.TerrainData {
		return nil
	}
	// It stores what it is given, by spacing. So each kind of ground has its own, and none has the default.
	const levelM, finestM = 60, 30
	spacingM := levelM
	if s.spec.Ground != nil {
		spacingM = finestM + s.surveys%(levelM-finestM)
		s.surveys++
	}
	if err := s.params.set(s.ctx, setting{"SIM_TERRAIN", 0}, setting{"TERRAIN_SPACING", float64(spacingM)}); err != nil { // the field stays level
		return err
	}
	s.station.setSurvey(&survey{s.home, s.spec.Ground})
	return s.station.await(s.ctx, "the terrain to load", 120*replyTimeout, func(v view) bool { return v.hasTerrain })
}

// answer returns the tiles of a grid that are asked for. A grid is 7 tiles north by 8 east, and a tile 4 posts each way.
func (s *survey) answer(request *common.MessageTerrainRequest) (tiles []*common.MessageTerrainData) {
	const tilesEast, tileCount, posts = 8, 56, 4
	southWest := geo.Offset(s.home.Point, placeAt(request.Lat, request.Lon, 0).Point)
	for bit := range tileCount {
		if request.Mask&(1<<bit) == 0 {
			continue
		}
		tile := &common.MessageTerrainData{Lat: request.Lat, Lon: request.Lon, GridSpacing: request.GridSpacing, Gridbit: uint8(bit)}
		for i := range tile.Data {
			post := geo.Vec{North: float64(bit/tilesEast*posts + i/posts), East: float64(bit%tilesEast*posts + i%posts)}
			tile.Data[i] = int16(math.Round(float64(s.home.Height) + s.ground.HeightM(southWest.Add(post.Scale(float64(request.GridSpacing))))))
		}
		tiles = append(tiles, tile)
	}
	return tiles
}

func (s *station) setSurvey(ground *survey) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.survey = ground
}
