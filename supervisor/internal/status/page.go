package status

import (
	"context"
	"encoding/json"
	"io"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// Page is the status page. Its methods never wait for a browser.
type Page struct {
	web.Board
	emergency emergency
}

// Clear forgets the last flight, for one that has nothing to do with it.
func (p *Page) Clear() {
	p.Board.Clear()
	p.emergency = emergency{}
}

// Downed returns the distress call to store, so that a restart does not lose where the aircraft lies.
func (p *Page) Downed() Downed { return p.emergency.downed }

// Restore shows a stored distress call again.
func (p *Page) Restore(d Downed) { p.emergency.restore(d) }

// Show adds a step to the page, at time t on the page's clock. When a new state is due, amend may add to it.
func (p *Page) Show(now time.Time, t web.Number, view *core.View, frames []wire.Frame, events []core.Event, amend func(*web.State)) {
	ListEvents(view, t, frames, events, p.Note)
	p.emergency.follow(t, view)
	if p.IsDue(now) {
		state := State(view)
		state.T = t
		p.emergency.show(&state)
		amend(&state)
		p.Post(now, state, view.Situation.Map)
	}
}

// ListEvents passes note the autopilot's warnings in a step, and then the step's own events.
func ListEvents(view *core.View, t web.Number, frames []wire.Frame, events []core.Event, note func(web.Event)) {
	for _, frame := range frames {
		m, isText := frame.Message.(*common.MessageStatustext)
		if isText && frame.System == view.Telemetry.System && frame.Component == uint8(common.MAV_COMP_ID_AUTOPILOT1) && m.Severity <= common.MAV_SEVERITY_WARNING {
			note(web.Event{T: t, Kind: "autopilot", Text: m.Text})
		}
	}
	for _, event := range events {
		shown := Event(event)
		shown.T = t
		note(shown)
	}
}

// Write implements supervisor.WriteStatus.
func Write(ctx context.Context, out io.Writer, address string, asJSON bool) error {
	state, err := web.Fetch(ctx, address)
	switch {
	case err != nil:
	case asJSON:
		err = json.NewEncoder(out).Encode(state)
	default:
		err = state.WriteText(out)
	}
	if err != nil {
		return err
	}
	return state.Health()
}
