package aircraft

import (
	"math"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// knownGround is the ground as Copter knows it. Without terrain data it falls back on home's height.
func (c *ardupilot) knownGround() Ground {
	if c.spec.TerrainData {
		return c.spec.Ground
	}
	return nil
}

// terrainReport has a spacing of 0 when there is no data, and then gives the altitude as the height.
func (c *ardupilot) terrainReport(at geo.Vec) message.Message {
	m := &common.MessageTerrainReport{CurrentHeight: float32(c.amsl(c.estimator.heightM))}
	if c.spec.Ground == nil || c.spec.TerrainData {
		groundM := c.spec.Ground.HeightM(at)
		m.Spacing, m.TerrainHeight, m.CurrentHeight = 100, float32(c.amsl(groundM)), float32(c.estimator.heightM-groundM)
	}
	m.Lat, m.Lon = c.degE7(at)
	return m
}

// returnGround is the ground that an RTL follows, or nil if it flies level.
func (c *ardupilot) returnGround() Ground {
	if c.params.choice("RTL_ALT_TYPE") == 1 {
		return c.knownGround()
	}
	return nil
}

// planned bends legs round the fence, and then over the ground.
func (c *ardupilot) planned(steps []step) []step { return c.followingGround(c.avoidingFence(steps)) }

// followingGround cuts each leg that keeps a height above terrain into short straight ones.
func (c *ardupilot) followingGround(steps []step) (cut []step) {
	const pieceM = 25
	ground := c.returnGround()
	if ground == nil {
		return steps
	}
	from := c.estimator.position
	for _, s := range steps {
		if s.kind == cruise && s.aglM > 0 {
			leg := s.to.At.Sub(from)
			for i, pieces := 1.0, math.Ceil(leg.Len()/pieceM); i < pieces; i++ {
				piece, at := s, from.Add(leg.Scale(i/pieces))
				piece.to, piece.dwellS = Waypoint{at, ground(at) + s.aglM}, 0
				cut = append(cut, piece)
			}
			s.to.HeightM = ground(s.to.At) + s.aglM
		}
		cut, from = append(cut, s), s.to.At
	}
	return cut
}
