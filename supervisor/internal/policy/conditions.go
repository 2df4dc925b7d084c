package policy

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/proof"
)

// guard holds while none of its causes is present.
func guard(id string, against cause.Set, doc string) leaf {
	role := proof.Role{Guard: true, Causes: func(map[string]string) cause.Set { return against }}
	return leaf{bt.Model{ID: id, Condition: true, Doc: doc}, role, func(p *Policy, s *bt.Spec) *bt.Node {
		return bt.Condition(s.String(), func() bool { return p.causes&against == 0 })
	}}
}

var holdIsFinal = leaf{
	bt.Model{ID: "IsHoldFinal", Condition: true, Doc: "The hold is for the fence, or the resumes are used up."},
	proof.Role{Final: true, Causes: func(map[string]string) cause.Set { return cause.Airspace }},
	func(p *Policy, s *bt.Spec) *bt.Node {
		return bt.Condition(s.String(), func() bool { return p.causes&cause.Airspace != 0 || !p.mayResume })
	},
}

// trigger holds while one of the causes that its ports choose is present. Nothing navigates on a
// bad position, so a return or a diversion waits for a good one.
func trigger(id string, action cause.Action, doc string) leaf {
	model := bt.Model{ID: id, Condition: true, Doc: doc, Ports: []bt.Port{
		{Name: "causes", Type: bt.Text, Doc: "Their names, separated by spaces; those of the shipped tree if unset."},
		{Name: "except", Type: bt.Text, Doc: "Causes to leave out."},
	}}
	model.Check = func(s *bt.Spec) error {
		_, err := chooseCauses(action, s.Ports)
		return err
	}
	role := proof.Role{CallsFor: action, Causes: func(ports map[string]string) cause.Set {
		causes, _ := chooseCauses(action, ports) // Check has passed them
		return causes
	}}
	return leaf{model, role, func(p *Policy, s *bt.Spec) *bt.Node {
		causes := role.Causes(s.Ports)
		return bt.Condition(s.String(), func() bool {
			return p.causes&causes != 0 && (!action.Navigates() || !p.causes.Has(cause.Position))
		})
	}}
}

// chooseCauses always includes the cause that carries an action on after a restart, which no tree has to list.
func chooseCauses(action cause.Action, ports map[string]string) (causes cause.Set, err error) {
	causes = cause.Actionable.For(action)
	if list := ports["causes"]; list != "" {
		if causes, err = parseCauses(list); err != nil {
			return 0, fmt.Errorf("causes: %w", err)
		}
	}
	except, err := parseCauses(ports["except"])
	if err != nil {
		return 0, fmt.Errorf("except: %w", err)
	}
	if causes &^= except; action.Navigates() && causes.Has(cause.Position) {
		return 0, fmt.Errorf("causes: the aircraft cannot %s for %s, as it does not know where it is", action, cause.Position)
	}
	return causes | cause.Resumed.For(action), nil
}

func parseCauses(list string) (causes cause.Set, err error) {
	listable := cause.Actionable &^ cause.Resumed
	for name := range strings.FieldsFuncSeq(list, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' }) {
		c := cause.Named(strings.ToLower(name), cause.Continue)
		if !listable.Has(c) {
			return 0, fmt.Errorf("%.40q is not one of %s", name, strings.Join(listable.Names(), ", "))
		}
		causes.Put(c, true)
	}
	return causes, nil
}
