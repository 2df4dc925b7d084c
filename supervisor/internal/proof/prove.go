package proof

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

// These keep a proof to a few seconds and some tens of megabytes. They count work, not
// time, so that a tree gets the same verdict on every computer.
const (
	maxStates     = 100_000
	maxStateBytes = 16 << 20
	maxNodeTicks  = 100_000_000 // ticks times the tree's nodes
)

// Result is the verdict on a tree.
type Result struct {
	States, Ticks int
	TooLarge      bool
	Failures      []Failure // all equally short
	GivesUp       []string  // the shipped guards that it does without, by ID
	Warnings      []string  // shipped protection that the tree does without, and nodes that it never ticks
	Responses     cause.Responses
}

// Failure is a shortest run that breaks a property.
type Failure struct {
	Property Property
	Ticks    int
	Trace    string
	How      string
}

// Proven reports whether every state was explored and every property held.
func (r Result) Proven() bool { return !r.TooLarge && len(r.Failures) == 0 }

// Gaps returns the shipped guards that the tree does without, other than those given up.
func (r Result) Gaps(givenUp []string) (gaps []string) {
	for _, id := range r.GivesUp {
		if !slices.Contains(givenUp, id) {
			gaps = append(gaps, id)
		}
	}
	return gaps
}

// String returns the verdict as a report.
func (r Result) String() string {
	var out strings.Builder
	for _, f := range r.Failures {
		fmt.Fprintf(&out, "BROKEN: %s\n%s%s\n\n", f.Property, f.Trace, f.How)
	}
	switch {
	case len(r.Failures) > 0:
	case r.TooLarge:
		fmt.Fprintf(&out, "UNPROVEN: too large to finish; stopped at %d states and %d ticks. Use smaller loop counts or fewer parallel actions.\n", r.States, r.Ticks)
	default:
		fmt.Fprintf(&out, "PROVEN in %d states and %d ticks:\n", r.States, r.Ticks)
		for _, property := range properties {
			fmt.Fprintf(&out, "  %s\n", property)
		}
	}
	for _, warning := range r.Warnings {
		fmt.Fprintf(&out, "warning: %s\n", warning)
	}
	return strings.TrimSpace(out.String())
}

type state struct {
	tree  string
	floor cause.Action
}

// visit is a state, and the tick that first led to it.
type visit struct {
	state
	from    *visit
	choices []int
}

type counterexample struct {
	last      *visit
	how       string
	surprises int
}

type explorer struct {
	*harness
	Result
	duties  []*duty
	final   *duty // the one that forbids resuming
	script  script
	seen    map[state]bool
	bytes   int
	next    []*visit
	broken  map[Property]counterexample
	scratch []byte
}

// Prove explores a tree breadth first, so the first failures that it finds are the shortest.
func Prove(root *bt.Spec, roles map[string]Role) Result {
	h, err := newHarness(root, roles)
	if err != nil { // a loaded tree has no other way to fail
		return Result{Failures: []Failure{{Property: SeparateWrites, How: err.Error()}}}
	}
	x := &explorer{harness: h, seen: map[state]bool{{}: true}, next: []*visit{{}}, broken: map[Property]counterexample{}}
	h.choose = x.script.choose
	x.listDuties(roles)

	for len(x.next) > 0 && len(x.broken) == 0 && !x.TooLarge {
		level := x.next
		x.next = nil
		for _, from := range level {
			x.expand(from)
		}
	}
	x.States = len(x.seen)
	for _, property := range properties {
		if c, found := x.broken[property]; found {
			var trace strings.Builder
			ticks := x.replay(&trace, c.last)
			x.Failures = append(x.Failures, Failure{property, ticks, trace.String(), c.how})
		}
	}
	for _, d := range x.duties {
		if d.neglected != 0 && x.Proven() {
			x.Warnings = append(x.Warnings, d.warning())
			if d.IsProtection() {
				x.GivesUp = append(x.GivesUp, d.id)
			}
		}
	}
	if x.Proven() {
		x.Warnings = append(x.Warnings, slices.Concat(x.unreached(), x.listedInVain())...)
	}
	return x.Result
}

// expand runs every tick that can follow a state, and its release.
func (x *explorer) expand(from *visit) {
	start := []byte(from.tree)
	x.restore(start)
	x.release()
	if x.wrongHalt != nil || len(x.tree.AppendState(nil)) > 0 || slices.ContainsFunc(x.actions, func(n *node) bool { return n.running }) {
		x.broken[Halted] = counterexample{last: from, how: "a release does not halt and unlatch everything"}
	}
	x.script = script{}
	for more := true; more && !x.TooLarge; more = x.script.advance() {
		x.restore(start)
		x.tick()
		x.Ticks++
		x.markReached()
		floor, broken, how := x.judge(from.floor)
		x.scratch = x.tree.AppendState(x.scratch[:0])
		if broken != "" {
			// Of equally short runs, the one in which least goes wrong shows the fault best.
			if best, found := x.broken[broken]; !found || x.script.surprises() < best.surprises {
				x.broken[broken] = counterexample{&visit{from: from, choices: slices.Clone(x.script.choices)}, how, x.script.surprises()}
			}
		} else if !x.seen[state{string(x.scratch), floor}] {
			to := &visit{state{string(x.scratch), floor}, from, slices.Clone(x.script.choices)}
			x.seen[to.state], x.next = true, append(x.next, to)
			x.bytes += len(to.tree) + 8*len(to.choices)
		}
		x.TooLarge = len(x.seen) > maxStates || x.bytes > maxStateBytes || x.Ticks > maxNodeTicks/len(x.nodes)
	}
}

// replay writes the run that leads to a visit, from the start, and returns its length.
func (x *explorer) replay(out *strings.Builder, to *visit) (ticks int) {
	if to.from == nil {
		x.restore(nil)
		return 0
	}
	ticks = x.replay(out, to.from) + 1
	x.script = script{choices: to.choices, options: make([]int, len(to.choices))}
	x.writeTick(out, ticks)
	return ticks
}

// script counts through the combinations of choices that a tick can meet, like an
// odometer that grows a wheel whenever the tick asks for one more.
type script struct {
	choices, options []int
	at               int
}

func (s *script) choose(_ any, options int) int {
	if s.at == len(s.choices) {
		s.choices, s.options = append(s.choices, 0), append(s.options, options)
	}
	s.at++
	return s.choices[s.at-1]
}

func (s *script) advance() bool {
	for last := len(s.choices) - 1; last >= 0; last-- {
		if s.choices[last]++; s.choices[last] < s.options[last] {
			s.choices, s.options, s.at = s.choices[:last+1], s.options[:last+1], 0
			return true
		}
	}
	return false
}

func (s *script) surprises() (count int) {
	for _, choice := range s.choices {
		count += min(choice, 1)
	}
	return count
}
