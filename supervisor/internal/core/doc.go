// Package core makes every decision. It has no clock, I/O, goroutine or randomness, so the same
// inputs at the same times always give the same outputs. Its drivers see only Input, Output and View.
//
// # Feedback between ticks
//
// A tick runs assess, authority, policy, navigator and the gate in that order. Three results feed the next tick.
// The tree's intent goes to assess and authority, assess learns whether the navigator is commanding, and
// authority learns of a hold that went unanswered or failed.
//
// The main state machines say who is flying (authority/control.go) and which phase a manoeuvre is in
// (navigator/phase.go). Smaller ones are in navigator/order.go, core/restart.go, daemon/standby.go and
// geofence/energy/sensing.go.
//
// # The map
//
// Package airspace combines the zones, terrain, no-land areas and landing sites into a map, and prepares routes.
// The map is rebuilt when any of these or home changes, and after each kilometre flown. That can take longer than
// a tick, so the core hands the job to its driver and uses the old map until the new one arrives.
//
// # The trees
//
// The XML files in missions map causes to actions. bt.Loader expands them into a read-only Spec, from which each
// core builds its own Tree. Package proof explores the same engine with scripted leaves, so there is no separate
// model to maintain. The leaves are declared in policy/leaves.go.
//
// # In the daemon
//
// The link's reader and the tick timer take turns to step the core (daemon/loop.go). Each step sends its output
// first, and records and logs afterwards. A panic in a step, the link, the map builder, the standby builder or the
// systemd notifier ends the daemon, and systemd restarts it. A panic in any other worker, such as the recorder or
// the webhook, stops only that worker and raises an alert.
//
// A core's state depends on everything that it has seen, so each record and each reloaded config starts a new
// core. This standby core warms up on the ground beside the old one. A record holds every input to its core.
package core
