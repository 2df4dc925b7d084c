package mavlink

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/message"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// Bits of FENCE_TYPE and FENCE_OPTIONS.
const (
	copterFenceCeiling = 1
	copterFenceCircle  = 2
	copterFenceShapes  = 4
	copterFenceUnion   = 2
)

var (
	copterFenceParams = []string{"FENCE_ENABLE", "FENCE_AUTOENABLE", "FENCE_TYPE", "FENCE_OPTIONS", "FENCE_ALT_MAX", "FENCE_RADIUS"}
	px4FenceParams    = []string{"GF_ACTION", "GF_MAX_HOR_DIST", "GF_MAX_VER_DIST"}

	copterFenceStreams []stream
)

// FenceSetup is the part of the autopilot's fence that is parameters.
type FenceSetup struct {
	Ceiling      geo.AboveHome // 0 is none
	RadiusM      float64       // 0 is none
	FenceEnabled bool          // the autopilot itself enforces the uploaded shapes
	KeepInUnion  bool          // any one keep-in shape suffices, instead of all
}

// FenceState is the part of the autopilot's fence that only telemetry shows.
type FenceState struct{}

func decodeCopterFence(*Telemetry, time.Duration, message.Message) {}

func copterFenceSetup(p paramValues) FenceSetup {
	fence := FenceSetup{KeepInUnion: int(p["FENCE_OPTIONS"])&copterFenceUnion != 0}
	if p["FENCE_ENABLE"] != 0 || p["FENCE_AUTOENABLE"] != 0 {
		kinds := int(p["FENCE_TYPE"])
		fence.FenceEnabled = kinds&copterFenceShapes != 0
		if kinds&copterFenceCeiling != 0 {
			fence.Ceiling = geo.AboveHome(p["FENCE_ALT_MAX"])
		}
		if kinds&copterFenceCircle != 0 {
			fence.RadiusM = p["FENCE_RADIUS"]
		}
	}
	return fence
}

func px4FenceSetup(p paramValues) FenceSetup {
	return FenceSetup{
		Ceiling: geo.AboveHome(p.positive("GF_MAX_VER_DIST", 0)), RadiusM: p.positive("GF_MAX_HOR_DIST", 0),
		FenceEnabled: p.or("GF_ACTION", 2) != 0,
	}
}
