package status

import (
	"cmp"
	"math"

	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/webhook"
)

// IsCommanding reports whether there is an action, and we are the ones to carry it out.
func IsCommanding(view *core.View) bool {
	return view.Intent.Action != cause.Continue && view.Voice == alert.Doing
}

// Flight describes the flight for a routine post.
func Flight(view *core.View) webhook.Flight {
	f := webhook.Flight{
		Name: view.Config.Name, SystemID: view.Telemetry.System, Armed: view.IsArmed(), Flying: view.Situation.Flying,
		Mode: view.Telemetry.Status.Value.Mode.String(), Position: Position(view),
		Cause: cmp.Or(view.Intent.Rule, view.Intent.Cause.String()), Action: view.Intent.Action.String(), Commanding: IsCommanding(view),
	}
	if pct := Energy(view).BatteryPct; pct.Known() {
		f.BatteryPct = new(math.Round(float64(pct)))
	}
	return f
}
