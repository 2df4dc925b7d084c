package supervisor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/supervisor/internal/proof"
)

// A rule that the pilot overruled is mute until it has been clear this long (A5).
const muteTime = 10 * time.Second

// rule is a condition that we did not ship: a comparison, or one written in Go. It is
// judged once before each tick, so it keeps time even while the tree does not ask it.
type rule struct {
	question string
	// judge returns neither alarm nor clear for a value that is unknown, or about to trip.
	judge func(now time.Duration) (alarm, isClear bool)
	reset func()

	alarm, unclear, muted bool
	unclearAt             time.Duration
}

// ruleNode makes a node that reads a rule, and notes its name for the alerts.
func (c *Core) ruleNode(s *bt.Spec, guard bool, newRule func() rule) *bt.Node {
	question := proof.Question(s)
	i := slices.IndexFunc(c.rules, func(r *rule) bool { return r.question == question })
	if i < 0 {
		i, c.rules = len(c.rules), append(c.rules, new(newRule()))
		c.rules[i].question = question
		c.feedInputs(s)
	}
	r, name := c.rules[i], cmp.Or(s.Name, s.ID)
	return bt.Condition(s.String(), func() bool {
		alarm := r.alarm && !r.muted
		if alarm {
			c.board.rule = name
		}
		return alarm != guard
	})
}

func (c *Core) judgeRules(takenOver bool) {
	c.updateValues()
	for _, r := range c.rules {
		if !c.assessor.Flying {
			r.alarm, r.unclear, r.muted = false, false, false
			r.reset()
			continue
		}
		alarm, isClear := r.judge(c.now)
		// One that tripped and has only gone stale since is overruled too.
		r.alarm, r.unclear = alarm, alarm || r.unclear && !isClear
		if !isClear || takenOver && r.unclear {
			r.unclearAt = c.now
		}
		r.muted = takenOver && r.unclear || r.muted && c.now-r.unclearAt < muteTime
	}
}

func (n *Node) newRule(s *bt.Spec, board *bt.Blackboard) rule {
	holds := n.NewCondition(s, board)
	return rule{reset: func() {}, judge: func(now time.Duration) (alarm, isClear bool) {
		alarm = holds(now) != n.Guard
		return alarm, !alarm
	}}
}

// comparison is IsValueAbove if sign is 1, and IsValueBelow if it is -1.
func comparison(id, doc string, sign float64) leaf {
	model := bt.Model{ID: id, Condition: true, Doc: doc, Ports: []bt.Port{
		{Name: "value", Type: bt.Input, Required: true, Doc: "Such as {height_m}, or {named.RAIN} for a NAMED_VALUE_FLOAT."},
		{Name: "threshold", Required: true, Doc: "It trips beyond this."},
		{Name: "recover_at", Doc: "It clears at this safer value; the threshold if unset."},
		{Name: "for_s", Default: "2", Doc: "How long every sample must agree before it trips or clears."},
		{Name: "max_age_s", Default: "5", Doc: "A value older than this is unknown, and not tripped."},
	}}
	model.Check = func(s *bt.Spec) error {
		if _, isEntry := s.EntryName("value"); !isEntry {
			return errors.New("value must be an {entry}, such as {height_m}")
		}
		if s.Ports["recover_at"] != "" && sign*s.Number("recover_at") > sign*s.Number("threshold") {
			return errors.New("recover_at must be on the safe side of threshold")
		}
		for _, port := range []string{"for_s", "max_age_s"} {
			if x := s.Number(port); x < 0.1 || x > 3600 {
				return fmt.Errorf("%s must be from 0.1 to 3600", port)
			}
		}
		return nil
	}
	return leaf{Model: model, build: func(c *Core, s *bt.Spec) *bt.Node {
		return c.ruleNode(s, false, func() rule { return compare(s, c.board.values, sign) })
	}}
}

func compare(s *bt.Spec, board *bt.Blackboard, sign float64) rule {
	seconds := func(port string) time.Duration { return time.Duration(s.Number(port) * float64(time.Second)) }
	entry, maxAge := s.Entry(board, "value"), seconds("max_age_s")
	tripAt, recoverAt := s.Number("threshold"), s.Number("threshold")
	if s.Ports["recover_at"] != "" {
		recoverAt = s.Number("recover_at")
	}
	persistence, tripped := bt.Persistence{Fail: seconds("for_s"), Recover: seconds("for_s")}, false
	reset := func() { persistence.Reset(); tripped = false }
	return rule{reset: reset, judge: func(now time.Duration) (alarm, isClear bool) {
		x, fresh := entry.Fresh(now, maxAge)
		if !fresh {
			reset()
			return false, false
		}
		// The threshold moves only once tripped, or one spike would count for the samples after it.
		limit := tripAt
		if tripped {
			limit = recoverAt
		}
		tripped = persistence.Failed(entry.SetAt(), sign*x > sign*limit)
		return tripped, !tripped && sign*x <= sign*recoverAt
	}}
}
