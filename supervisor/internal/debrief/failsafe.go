package debrief

import (
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// A failsafe's alarm, its text and its change of mode come within this of each other.
const sameOnsetS = 3

// Failsafe is one that the autopilot really raised in the air.
type Failsafe struct {
	T    web.Number `json:"t"`
	Mode string     `json:"mode,omitempty"` // that it chose; empty if it left the aircraft to the pilot or the mission
	Text string     `json:"text,omitempty"` // the autopilot's own warning
	// LeadS is how much earlier the supervisor chose Action for Cause: negative if later, and unknown if it never did.
	LeadS  web.Number `json:"lead_s"`
	Action string     `json:"action,omitempty"`
	Cause  string     `json:"cause,omitempty"`
}

// compare finds the action that would have forestalled the failsafe: the first that ends the flight, or a hold
// that was still in force. Failing those, it is the next one.
func (f *Failsafe) compare(actions []Action) {
	i := slices.IndexFunc(actions, func(a Action) bool {
		return a.Severity >= cause.Return || a.Severity == cause.Hold && a.UntilT >= f.T-sameOnsetS
	})
	if i >= 0 {
		f.LeadS, f.Action, f.Cause = f.T-actions[i].T, actions[i].Action, actions[i].Cause
	}
}

// warning is the autopilot's latest.
type warning struct {
	text string
	t    web.Number
}

func (w *warning) hear(now time.Duration, frame wire.Frame, aircraft *Identity) {
	m, is := frame.Message.(*common.MessageStatustext)
	if is && m.Severity <= common.MAV_SEVERITY_WARNING && int(frame.System) == aircraft.SystemID && frame.Component == autopilotComponent {
		w.text, w.t = m.Text, web.Number(core.Stamp(now))
	}
}

// isFailsafeMode leaves out the modes in which PX4 flags a failsafe that only warns.
func isFailsafeMode(mode mavlink.Mode) bool {
	return mode == mavlink.ModeHold || mode == mavlink.ModeReturn || mode == mavlink.ModeLand || mode == mavlink.ModeAvoid
}

type failsafeWatch struct{ before mavlink.Status }

func (w *failsafeWatch) follow(f *Flight, view *core.View, said *warning) {
	now, before, t := view.Telemetry.Status.Value, w.before, web.Number(core.Stamp(view.Now))
	w.before = now
	acts := now.Failsafe && (!before.Failsafe || !now.SameMode(before))
	isRecent := func() bool { return len(f.Failsafes) > 0 && t-f.Failsafes[len(f.Failsafes)-1].T < sameOnsetS }
	switch begins := acts || now.Alarm && !before.Alarm && !before.Failsafe; {
	case !begins || isRecent():
	case before.Failsafe && before.Mode == mavlink.ModeHold && isFailsafeMode(now.Mode) && len(f.Failsafes) > 0:
		f.Failsafes[len(f.Failsafes)-1].Mode = now.Mode.String() // PX4 holds for a few seconds before it acts
	case len(f.Failsafes) < maxListed:
		f.Failsafes = append(f.Failsafes, Failsafe{T: t, LeadS: Unknown})
	default:
		f.Unlisted++
	}
	if !isRecent() {
		return
	}
	last := &f.Failsafes[len(f.Failsafes)-1]
	if acts && isFailsafeMode(now.Mode) {
		last.Mode = now.Mode.String()
	}
	if last.Text == "" && said.t > last.T-sameOnsetS {
		last.Text = said.text
	}
}
