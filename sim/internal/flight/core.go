package flight

import "github.com/flightwarden/flightwarden/supervisor"

// Core returns the supervisor, or nil while none runs.
func (w *World) Core() *supervisor.Core { return w.core }
