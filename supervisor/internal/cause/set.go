package cause

import (
	"iter"
	"math/bits"
	"slices"
)

// Set is a set of causes.
type Set uint64

const _ Set = 1 << (Count - 1) // fails to compile once the causes outgrow a Set

// Airspace is the causes that keep the aircraft inside its fence.
const Airspace Set = 1<<Floor | 1<<Ceiling | 1<<Terrain | 1<<Fence | 1<<OutsideFence

// Rules is the causes of actions that an operator's tree began for no cause of ours.
const Rules Set = 1<<RuleSlow | 1<<RuleHold | 1<<RuleReturn | 1<<RuleDivert | 1<<RuleLand

// Resumed is the causes that carry such an action on after a restart.
const Resumed Set = 1<<ResumedReturn | 1<<ResumedDivert | 1<<ResumedLand

// Actionable is the causes that the tree is told of.
const Actionable Set = (1<<Count - 1) &^ (1<<None | Rules)

// Set returns the set of one cause.
func (c Cause) Set() Set { return 1 << c }

// About returns the causes that have one of the topics.
func About(topics ...Topic) (s Set) {
	for c := range Count {
		s.Put(c, slices.Contains(topics, c.Topic()))
	}
	return s
}

// OfRule returns the one of Rules that calls for an action, or None for Continue.
func OfRule(a Action) Cause { return Rules.For(a).Leading() }

var byAction = func() (sets Responses) {
	for c := None + 1; c < Count; c++ {
		sets[c.Action()].Put(c, true)
	}
	return sets
}()

// Has reports whether c is in the set.
func (s Set) Has(c Cause) bool { return s&(1<<c) != 0 }

// Put adds or removes a cause.
func (s *Set) Put(c Cause, active bool) {
	*s &^= 1 << c
	if active {
		*s |= 1 << c
	}
}

// For returns the causes in the set that lead to an action in the shipped tree.
func (s Set) For(a Action) Set { return s & byAction[a] }

// Leading returns the most severe cause in the set, or None.
func (s Set) Leading() Cause { return Cause(bits.Len64(uint64(s|1)) - 1) }

// All iterates over the set, most severe first.
func (s Set) All() iter.Seq[Cause] {
	return func(yield func(Cause) bool) {
		for rest := s; rest != 0 && yield(rest.Leading()); {
			rest.Put(rest.Leading(), false)
		}
	}
}

// Names returns the name of each cause in the set.
func (s Set) Names() (names []string) {
	for c := range s.All() {
		names = append(names, c.String())
	}
	return names
}

// Keys returns the Key of each cause in the set.
func (s Set) Keys() (keys []string) {
	for c := range s.All() {
		keys = append(keys, c.Key())
	}
	return keys
}

// SetOf undoes Keys, and passes over any that it does not know.
func SetOf(keys ...string) (s Set) {
	for c := None + 1; c < Count; c++ {
		s.Put(c, slices.Contains(keys, c.Key()))
	}
	return s
}
