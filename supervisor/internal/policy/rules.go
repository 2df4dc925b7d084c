package policy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/proof"
)

const defaultMaxAge = 5 * time.Second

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
func (p *Policy) ruleNode(s *bt.Spec, guard bool, newRule func() rule) *bt.Node {
	question := proof.Question(s)
	i := slices.IndexFunc(p.rules, func(r *rule) bool { return r.question == question })
	if i < 0 {
		i, p.rules = len(p.rules), append(p.rules, new(newRule()))
		p.rules[i].question = question
		p.feedInputs(s)
	}
	r, name := p.rules[i], cmp.Or(s.Name, s.ID)
	return bt.Condition(s.String(), func() bool {
		alarm := r.alarm && !r.muted
		if alarm {
			p.ruleInAlarm = name
		}
		return alarm != guard
	})
}

// JudgeRules comes before each Decide. A takeover mutes the rules that are in alarm (A5).
func (p *Policy) JudgeRules(now time.Duration, takenOver bool) {
	p.updateValues(now)
	for _, r := range p.rules {
		if !p.situation.Flying {
			r.alarm, r.unclear, r.muted = false, false, false
			r.reset()
			continue
		}
		alarm, isClear := r.judge(now)
		// One that tripped and has only gone stale since is overruled too.
		r.alarm, r.unclear = alarm, alarm || r.unclear && !isClear
		if !isClear || takenOver && r.unclear {
			r.unclearAt = now
		}
		r.muted = takenOver && r.unclear || r.muted && now-r.unclearAt < cause.MuteTime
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
		{Name: "max_age_s", Default: fmt.Sprint(defaultMaxAge.Seconds()), Doc: "A value older than this is unknown, and not tripped."},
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
	return leaf{Model: model, build: func(p *Policy, s *bt.Spec) *bt.Node {
		return p.ruleNode(s, false, func() rule { return compare(s, p.values, sign) })
	}}
}

func seconds(s *bt.Spec, port string) time.Duration {
	return time.Duration(s.Number(port) * float64(time.Second))
}

// maxAgeOf returns the age beyond which a node takes its values to be unknown.
func maxAgeOf(s *bt.Spec) time.Duration {
	if s.Ports["max_age_s"] == "" {
		return defaultMaxAge
	}
	return seconds(s, "max_age_s")
}

func compare(s *bt.Spec, board *bt.Blackboard, sign float64) rule {
	entry, maxAge := s.Entry(board, "value"), maxAgeOf(s)
	tripAt, recoverAt := s.Number("threshold"), s.Number("threshold")
	if s.Ports["recover_at"] != "" {
		recoverAt = s.Number("recover_at")
	}
	persistence, tripped := bt.Persistence{Fail: seconds(s, "for_s"), Recover: seconds(s, "for_s")}, false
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

// MutedRules returns the rules that the pilot has overruled, for a checkpoint.
func (p *Policy) MutedRules() (questions []string) {
	for _, r := range p.rules {
		if r.muted {
			questions = append(questions, r.question)
		}
	}
	return questions
}

// Mute mutes those rules again after a restart.
func (p *Policy) Mute(now time.Duration, questions []string) {
	for _, r := range p.rules {
		if slices.Contains(questions, r.question) {
			r.muted, r.unclearAt = true, now
		}
	}
}
