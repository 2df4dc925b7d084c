package scenario

// Options say how a scenario is flown.
type Options struct {
	// ConfigFile holds the operator's settings, which the scenario's Config overrides. Its
	// fences and landing zones are used only by a scenario that states where home is.
	ConfigFile string
	// Unsupervised flies the autopilot alone.
	Unsupervised bool
}

// Result is what came of a flight: Fly(world, scenario, options) returns one.
type Result struct {
	Scenario Scenario
	*Record
	// Misses are the expectations that failed. After a wait in vain the later steps are not taken.
	Misses []string
	// Err is why the flight could not be flown. If it wraps ErrCannotInject, that is a skip.
	Err error
}
