package policy

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

// choices ticks the shipped tree once for each set of causes, and returns its intents.
func choices(t *testing.T, ticks ...[]cause.Cause) (actions []cause.Action) {
	p := inFlight(t, Shipped())
	for _, causes := range ticks {
		var set cause.Set
		for _, c := range causes {
			set.Put(c, true)
		}
		intent, _ := p.Decide(0, set, true)
		require.NotNil(t, p.intent, "a halt withdrew its successor's intent")
		actions = append(actions, intent.Action)
	}
	return actions
}

func TestEachCauseGetsItsActionAndOnlySomeAreRecoveredFrom(t *testing.T) {
	for c := cause.None + 1; c < cause.Count; c++ {
		if cause.Rules.Has(c) {
			continue // the tree never reads these
		}
		afterwards := c.Action()
		if c.Action() == cause.Slow || c == cause.Position {
			afterwards = cause.Continue
		}
		require.Equal(t, []cause.Action{cause.Continue, c.Action(), afterwards}, choices(t, nil, []cause.Cause{c}, nil), c)
	}
}

func TestTwoCausesGetTheMoreSevereActionThatCanBeFlown(t *testing.T) {
	for a := cause.None + 1; a < cause.Count; a++ {
		for b := a + 1; b < cause.Count; b++ {
			if cause.Rules.Has(a) || cause.Rules.Has(b) {
				continue
			}
			want := b.Action()
			if a == cause.Position && (want == cause.Return || want == cause.Divert) {
				want = cause.Hold
			}
			require.Equal(t, want, choices(t, []cause.Cause{a}, []cause.Cause{a, b})[1], "%v, then %v too", a, b)
		}
	}
}
