package mavlink

var copterIdentityParams []string

// Identity says which aircraft this is, and of what kind.
type Identity struct {
	Firmware    string // empty until an autopilot is found
	System      uint8
	Multicopter bool
	Ambiguous   bool // other aircraft answer on this link, and this one may not be ours
}

// Commandable reports whether this is known to be our own aircraft, and of a kind that we can fly.
func (id *Identity) Commandable() bool { return id.Multicopter && !id.Ambiguous }
