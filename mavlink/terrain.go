package mavlink

import (
	"encoding/binary"
	"math"
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	// A TERRAIN_REPORT for a point further away than this is a reply to a TERRAIN_CHECK.
	terrainReportReachM = 50
	// Copter caches 12 blocks of 24 by 28 grid cells, and each check loads one. A line this many cells long
	// touches at most 8, so the block under the aircraft is never evicted.
	terrainCheckReachCells = 4 * 24
)

// TerrainState is what the autopilot knows of the ground.
type TerrainState struct {
	// Terrain is the ground under the aircraft by Copter's terrain database, and TerrainChecked the last other point that it gave.
	Terrain, TerrainChecked Reading[Place]
	// RangeM is the distance to the ground by a rangefinder that points down.
	RangeM Reading[float64]
	// RangeLost says that the same rangefinder has since reported that it sees no ground.
	RangeLost bool
	// RangeHeardAt is when one last reported, whether or not it saw the ground.
	RangeHeardAt time.Duration

	rangefinderID   uint8
	terrainSpacingM float64
	asked           [8]orb.Point // the latest checks, whose answers must not pass for the ground under the aircraft
}

func (t *Telemetry) decodeTerrain(now time.Duration, m *common.MessageTerrainReport) {
	ground := placeOf(m.Lat, m.Lon, float64(m.TerrainHeight))
	isAnswer := slices.ContainsFunc(t.asked[:], func(p orb.Point) bool { return geo.DistanceM(p, ground.Point) < sameTargetM })
	switch hasData := m.Spacing != 0 && math.Abs(float64(ground.Height)) < math.Inf(1); {
	case !hasData:
	case !isAnswer && geo.DistanceM(ground.Point, t.Motion.Value.Point) < terrainReportReachM:
		t.Terrain.set(now, ground)
		t.terrainSpacingM = float64(m.Spacing)
	default:
		t.TerrainChecked.set(now, ground)
	}
}

func (t *Telemetry) decodeRange(now time.Duration, m *common.MessageDistanceSensor) {
	const invalidSignal = 1
	if m.Orientation != common.MAV_SENSOR_ROTATION_PITCH_270 {
		return
	}
	t.RangeHeardAt = now
	switch inRange := m.CurrentDistance > m.MinDistance && m.CurrentDistance < m.MaxDistance; {
	case inRange && m.SignalQuality != invalidSignal:
		t.RangeM.set(now, float64(m.CurrentDistance)/100)
		t.RangeLost, t.rangefinderID = false, m.Id
	case m.Id == t.rangefinderID:
		t.RangeLost = true
	}
}

// CheckTerrain asks Copter for the ground at a share of the straight way to a point, or of as much of
// that way as its cache allows. The answer comes in TerrainChecked.
func (v *Vehicle) CheckTerrain(towards orb.Point, share float64) {
	const nearestM = 15
	from := v.Motion.Value.Point
	way := geo.Offset(from, towards)
	reachM := min(way.Len(), terrainCheckReachCells*v.terrainSpacingM)
	if v.recorded || reachM < nearestM {
		return
	}
	at := geo.Move(from, way.Unit().Scale(nearestM+share*(reachM-nearestM)))
	copy(v.asked[1:], v.asked[:])
	v.asked[0] = at
	binary.LittleEndian.PutUint32(v.terrainCheck.Payload, uint32(int32(math.Round(at.Lat()*1e7))))
	binary.LittleEndian.PutUint32(v.terrainCheck.Payload[4:], uint32(int32(math.Round(at.Lon()*1e7))))
	v.sendPrepared(v.terrainCheck)
}

// RangeHeightM returns the rangefinder's distance made vertical, as over level ground, or NaN.
func (t *Telemetry) RangeHeightM() float64 {
	const gravityMPS2 = 9.80665
	tilt, tilted := t.Tilt.Fresh(t.RangeM.At, sourceTimeout)
	return knownIf(t.RangeM.Known && !t.RangeLost && tilted, t.RangeM.Value*gravityMPS2/math.Hypot(gravityMPS2, tilt.Len()))
}
