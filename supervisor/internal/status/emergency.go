package status

import (
	"fmt"
	"math"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

const (
	mayday, panPan = "MAYDAY", "PAN-PAN"
	// An aircraft that is this far from where it lay before a restart has been found and taken elsewhere.
	recoveredM = 1000
	// The stored position follows the aircraft in steps of this length, to spare the disk.
	movedM = 10
)

// emergency remembers a flight's distress call until the next flight. The core forgets it at disarming,
// and PX4 then moves home to where it lies, just when the pilot must find it.
type emergency struct {
	action   cause.Action // Continue if there has been no call
	reason   string
	home     orb.Point // as it was at the first call
	at       orb.Point
	atT      web.Number // on the page's clock, which outlasts a core
	isLive   bool       // at is a present position, fit to navigate on
	inForce  bool
	disarmed bool
	restored bool // from before a restart
	downed   Downed
}

// Downed is what outlasts a restart of a distress call. It is zero if there is none.
type Downed struct {
	Call   string    `json:"call"`
	Reason string    `json:"reason"`
	Home   orb.Point `json:"home"`
	At     orb.Point `json:"at"`
}

// IsCall tells a distress call from whatever else a damaged file may hold.
func (d Downed) IsCall() bool { return d.Call == mayday || d.Call == panPan }

// restore takes up a call from before a restart. The age of its position is unknown, as the date may have jumped.
func (e *emergency) restore(d Downed) {
	*e = emergency{action: cause.Divert, reason: d.Reason, home: d.Home, at: d.At, atT: web.Number(math.NaN()), disarmed: true, restored: true, downed: d}
	if d.Call == mayday {
		e.action = cause.Land
	}
}

func (e *emergency) call() string {
	if e.action == cause.Land {
		return mayday
	}
	return panPan
}

func (e *emergency) follow(t web.Number, view *core.View) {
	s := &view.Situation
	isRecovered := e.restored && geo.Valid(e.downed.At) && isPlaced(view) && geo.DistanceM(e.downed.At, view.Telemetry.Motion.Value.Point) > recoveredM
	if e.disarmed && s.Flying || isRecovered {
		*e = emergency{}
	}
	if e.inForce = s.Flying && view.Intent.Action >= cause.Divert; e.inForce {
		if e.action == cause.Continue {
			e.home = s.Map.Source.Home.Point
		}
		e.action, e.reason = view.Intent.Action, reason(view.Intent)
	}
	if e.action == cause.Continue {
		return
	}
	e.disarmed = e.disarmed || !s.Armed
	keep := func(at orb.Point, since time.Duration) { e.at, e.atT = at, t-web.Number((view.Now-since).Seconds()) }
	switch e.isLive = isPlaced(view); {
	case e.isLive:
		keep(view.Telemetry.Motion.Value.Point, view.Telemetry.Motion.At)
	case s.Flying && s.LastGood.Known:
		keep(s.LastGood.Value.Point, s.LastGood.At)
	}
	// It is kept from the first call on, as the aircraft may never be heard to land.
	switch latest := (Downed{e.call(), e.reason, e.home, e.at}); {
	case s.Flying && !e.inForce:
		e.downed = Downed{}
	case latest.Call != e.downed.Call || !e.restored && geo.DistanceM(latest.At, e.downed.At) > movedM:
		e.downed = latest
	}
}

// isPlaced asks the receiver and the filter once the aircraft is down, since the position is judged only in flight.
func isPlaced(view *core.View) bool {
	s, v := &view.Situation, &view.Telemetry
	if !s.Navigable() || !geo.Valid(v.Motion.Value.Point) {
		return false
	}
	return s.Flying || isFresh(view, &v.GNSS) && v.GNSS.Value.Fix && (!v.Estimator.Known || v.Estimator.Value.Valid)
}

// show adds the call to a state, unless the pilot has taken over and is flying on.
func (e *emergency) show(state *web.State) {
	a := &state.Aircraft
	if e.action == cause.Continue || a.Flying && !e.inForce {
		return
	}
	placed := geo.Valid(e.at) && geo.Valid(e.home)
	way := geo.Offset(e.home, e.at)
	call := &web.Distress{
		Call: e.call(), Reason: e.reason, Down: !a.Flying, Position: pointIf(true, e.at), LastGood: !e.isLive,
		PositionAgeS: numberIf(geo.Valid(e.at), float64(state.T-e.atT)),
		DistanceM:    numberIf(placed, geo.DistanceM(e.home, e.at)), BearingDeg: numberIf(placed, bearingDeg(way)),
	}
	if state.Distress = call; !call.Down {
		return
	}
	a.Position, a.HomeDistanceM = call.Position, call.DistanceM
	for i := range state.Sites {
		if site := &state.Sites[i]; site.Role == "home" && geo.Valid(e.home) {
			site.Position = web.Point(e.home)
		}
	}
	state.Headline, state.Reason = "Aircraft down", e.reason+"."
	switch {
	case state.Level == web.Blind:
		state.Reason += " The autopilot is no longer heard."
		return
	case a.Armed:
		state.Reason += " It is still armed."
	}
	if state.Level = web.Emergency; placed {
		state.Reason += fmt.Sprintf(" It lies %.0f m from home.", call.DistanceM)
	}
}
