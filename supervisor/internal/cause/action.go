package cause

// Action is what the supervisor wants of the aircraft, in order of severity.
type Action uint8

// The actions.
const (
	Continue Action = iota
	Slow
	Hold
	Return
	Divert
	Land
)

func (a Action) String() string {
	return [...]string{"continue", "slow", "hold", "return", "divert", "land"}[a]
}

// Intent is the tree's choice.
type Intent struct {
	Action Action
	Cause  Cause
	Rule   string // the name of the condition behind one of Rules, if there was one
}

// Responses has the causes that lead to each action in one tree.
type Responses [Land + 1]Set

// To returns the action that a cause leads to.
func (r *Responses) To(c Cause) (action Action) {
	for action = Land; action > Continue && !r[action].Has(c); {
		action--
	}
	return action
}

// Navigates reports whether the action flies somewhere, and so needs a good position.
func (a Action) Navigates() bool { return a == Return || a == Divert }
