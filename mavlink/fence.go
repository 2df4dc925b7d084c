package mavlink

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// Bits of FENCE_TYPE.
const (
	copterFenceCeiling = 1 << iota
	copterFenceCircle
	copterFenceShapes
	copterFenceFloor
)

const (
	// Early firmware sets every bit of SYS_STATUS that it does not know.
	allOfTopByte     = 0xff << 24
	copterFenceUnion = 2 // a bit of FENCE_OPTIONS
	// A log may contain an altitude limit without its frame parameter. After this long the firmware's default
	// frame is assumed.
	datumTimeout = 5 * time.Second
)

var (
	// Each datum is read before its height, and FENCE_TYPE after both.
	copterFenceParams = []string{
		"FENCE_ALT_MAX_TP", "FENCE_ALT_MIN_TP", "FENCE_ALT_MAX", "FENCE_ALT_MIN", "FENCE_RADIUS", "FENCE_OPTIONS",
		"FENCE_TYPE", "FENCE_ENABLE", "FENCE_AUTOENABLE", "FENCE_ACTION", "FENCE_MARGIN",
	}
	px4FenceParams = []string{"GF_ACTION", "GF_MAX_HOR_DIST", "GF_MAX_VER_DIST"}

	copterFenceStreams = []stream{
		{id: idOf[*common.MessageTerrainReport](), rateHz: 2},
		{id: idOf[*common.MessageGpsGlobalOrigin](), rateHz: 0.2},
	}
)

// Datum is what the autopilot measures a height limit from.
type Datum uint8

// The datums. Those from AboveSea to AboveTerrain are in the order of FENCE_ALT_MAX_TP.
const (
	NoLimit Datum = iota
	AboveSea
	AboveHome
	AboveOrigin // of the EKF
	AboveTerrain
	UnknownDatum
)

// HeightLimit is a ceiling or a floor. The zero value limits nothing.
type HeightLimit struct {
	Metres float64
	Datum  Datum
}

// Level returns the height of a limit that is the same everywhere, and false for any other.
func (l HeightLimit) Level(home geo.AMSL) (geo.AMSL, bool) {
	if l.Datum == AboveHome {
		return geo.AboveHome(l.Metres).Over(home), true
	}
	return geo.AMSL(l.Metres), l.Datum == AboveSea
}

// Fence is the autopilot's own fence as it is switched now, apart from the shapes in Plan.Fence.
type Fence struct {
	ShapesOn    bool
	SwitchedOff bool    // by RC switch or command, although the parameters enable it
	KeepInUnion bool    // any one keep-in shape suffices, instead of all
	RadiusM     float64 // round home; 0 is none
	Ceiling     HeightLimit
	Floor       HeightLimit // it applies once the aircraft has been MarginM above it, and not in a landing
	MarginM     float64     // Copter's RTL stays this far under the ceiling
}

// FenceSetup is the fence that the parameters switch on. Copter's can also be switched
// without them, so [Telemetry.Fence] is what counts.
type FenceSetup struct {
	Ceiling      geo.AboveHome // 0 if there is none above home
	RadiusM      float64       // 0 is none
	FenceEnabled bool          // the autopilot itself enforces the uploaded shapes
	KeepInUnion  bool          // any one keep-in shape suffices, instead of all

	copter copterFence
}

// copterFence is what Copter's parameters describe, whether or not it is on.
type copterFence struct {
	Fence
	configured           bool
	enabled, autoEnabled bool
	reportOnly           bool
	datumsUnread         bool
}

// FenceState is the part of the autopilot's fence that only telemetry shows.
type FenceState struct {
	Origin      Reading[geo.AMSL]
	SwitchedOn  Reading[bool]     // by SYS_STATUS
	Reporting   Reading[struct{}] // FENCE_STATUS, which comes only while the fence is on
	DatumsAsked Reading[struct{}]
}

// Fence returns what the autopilot enforces now. A limit above the EKF origin is given
// above sea level once the origin is known.
func (t *Telemetry) Fence() Fence {
	setup := &t.Params.FenceSetup
	if !setup.copter.configured {
		fence := Fence{ShapesOn: setup.FenceEnabled, KeepInUnion: setup.KeepInUnion, RadiusM: setup.RadiusM}
		if setup.Ceiling > 0 {
			fence.Ceiling = HeightLimit{float64(setup.Ceiling), AboveHome}
		}
		return fence
	}
	if !t.isCopterFenceOn() {
		return Fence{SwitchedOff: setup.copter.enabled, KeepInUnion: setup.KeepInUnion}
	}
	fence := setup.copter.Fence
	fence.Ceiling, fence.Floor = t.resolve(fence.Ceiling), t.resolve(fence.Floor)
	return fence
}

// isCopterFenceOn follows the RC switch and DO_FENCE_ENABLE, neither of which changes FENCE_ENABLE.
func (t *Telemetry) isCopterFenceOn() bool {
	fence := &t.Params.copter
	beforeFlight := !t.Status.Value.Armed || t.Phase.Value == OnGround || t.Phase.Value == TakingOff
	switch {
	case fence.autoEnabled && beforeFlight:
		return true
	case t.SwitchedOn.Known && !fence.reportOnly: // SYS_STATUS never shows a report-only fence as on
		return t.SwitchedOn.Value
	}
	return fence.enabled || fence.autoEnabled || t.Reporting.Since(t.Status.At-sourceTimeout)
}

func (t *Telemetry) resolve(limit HeightLimit) HeightLimit {
	switch {
	case limit.Datum == AboveOrigin && t.Origin.Known:
		return HeightLimit{limit.Metres + float64(t.Origin.Value), AboveSea}
	case limit.Datum == AboveHome && t.Params.copter.datumsUnread && t.DatumsAsked.Since(t.Status.At-datumTimeout):
		limit.Datum = UnknownDatum
	}
	return limit
}

// HeightHere returns where a limit is at the aircraft, and false if it cannot be placed.
func (t *Telemetry) HeightHere(limit HeightLimit, home geo.AMSL) (geo.AMSL, bool) {
	if limit.Datum == AboveTerrain {
		return t.Terrain.Value.Height + geo.AMSL(limit.Metres), t.Terrain.Since(t.Motion.At - sourceTimeout)
	}
	return limit.Level(home)
}

// fenceAllows reports whether the autopilot takes a place to be inside its fence, as Copter asks of
// a rally point. A limit that is not level forbids nothing.
func (t *Telemetry) fenceAllows(place Place) bool {
	fence, home := t.Fence(), t.Home.Value
	if ceiling, level := fence.Ceiling.Level(home.Height); level && place.Height > ceiling {
		return false
	}
	if floor, level := fence.Floor.Level(home.Height); level && place.Height < floor {
		return false
	}
	if fence.RadiusM > 0 && geo.DistanceM(home.Point, place.Point) > fence.RadiusM {
		return false
	}
	return !fence.ShapesOn || shapesAllow(t.Plan.shapes, fence.KeepInUnion, home.Point, place.Point)
}

func decodeCopterFence(t *Telemetry, now time.Duration, m message.Message) {
	switch m := m.(type) {
	case *common.MessageSysStatus:
		t.SwitchedOn.set(now, m.OnboardControlSensorsEnabled&common.MAV_SYS_STATUS_GEOFENCE != 0)
		t.SwitchedOn.Known = m.OnboardControlSensorsPresent&common.MAV_SYS_STATUS_GEOFENCE != 0 && m.OnboardControlSensorsPresent&allOfTopByte != allOfTopByte
	case *common.MessageFenceStatus:
		t.Reporting.set(now, struct{}{})
	case *common.MessageGpsGlobalOrigin:
		if geo.Valid(pointOf(m.Latitude, m.Longitude)) {
			t.Origin.set(now, geo.AMSL(m.Altitude)/1000)
		}
	case *common.MessageParamValue:
		if !t.DatumsAsked.Known && t.Params.copter.configured {
			t.DatumsAsked.set(now, struct{}{})
		}
	}
}

func copterFenceSetup(p paramValues) FenceSetup {
	kinds := int(p["FENCE_TYPE"])
	fence := copterFence{
		Fence: Fence{
			ShapesOn: kinds&copterFenceShapes != 0, KeepInUnion: int(p["FENCE_OPTIONS"])&copterFenceUnion != 0,
			MarginM: p.or("FENCE_MARGIN", 2),
		},
		configured: kinds != 0,
		enabled:    p["FENCE_ENABLE"] != 0, autoEnabled: p["FENCE_AUTOENABLE"] != 0, reportOnly: p.or("FENCE_ACTION", 1) == 0,
	}
	_, hasDatums := p["ATC_ANGLE_MAX"] // both came with 4.7
	limit := func(kind int, name, datumName string) HeightLimit {
		metres, read := p[name]
		if kinds&kind == 0 || !read {
			return HeightLimit{}
		}
		datum, read := p[datumName]
		switch {
		case !read:
			fence.datumsUnread = hasDatums
			return HeightLimit{metres, AboveHome}
		case datum < 0 || datum > float64(AboveTerrain-AboveSea):
			return HeightLimit{metres, UnknownDatum}
		}
		return HeightLimit{metres, AboveSea + Datum(datum)}
	}
	fence.Ceiling = limit(copterFenceCeiling, "FENCE_ALT_MAX", "FENCE_ALT_MAX_TP")
	fence.Floor = limit(copterFenceFloor, "FENCE_ALT_MIN", "FENCE_ALT_MIN_TP")
	if kinds&copterFenceCircle != 0 {
		fence.RadiusM = p["FENCE_RADIUS"]
	}

	setup := FenceSetup{KeepInUnion: fence.KeepInUnion, copter: fence}
	if fence.enabled || fence.autoEnabled {
		setup.FenceEnabled, setup.RadiusM = fence.ShapesOn, fence.RadiusM
		if fence.Ceiling.Datum == AboveHome {
			setup.Ceiling = geo.AboveHome(fence.Ceiling.Metres)
		}
	}
	return setup
}

// px4FenceSetup is empty with GF_ACTION 0, under which PX4 checks no part of its fence.
func px4FenceSetup(p paramValues) FenceSetup {
	if p.or("GF_ACTION", 2) == 0 {
		return FenceSetup{}
	}
	return FenceSetup{Ceiling: geo.AboveHome(p.positive("GF_MAX_VER_DIST", 0)), RadiusM: p.positive("GF_MAX_HOR_DIST", 0), FenceEnabled: true}
}
