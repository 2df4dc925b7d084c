package missions

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

var saysKeepOut = regexp.MustCompile(`(?i)\b(nfz|no.?fly|keep.?out|exclusion|prohibited)\b`)

// refuseAmbiguousKeepIns stops an area from widening the fence if it is hidden on the map or named like a
// no-fly zone. Selecting it by name overrides this.
func (f *file) refuseAmbiguousKeepIns(unlabelled drawing.Role) error {
	if unlabelled != drawing.KeepIn || f.AllKeepIns || f.AsFlown {
		return nil
	}
	isNamed := func(a *drawing.Area) bool {
		return f.firstMatch(f.only, &drawing.Label{Name: a.Name, ID: a.ID, Place: a.Place}) != nil
	}
	for _, a := range f.Areas {
		if a.Role == drawing.Unlabelled && len(f.Areas) > 1 && slices.ContainsFunc(append([]string{a.Name}, a.Types...), saysKeepOut.MatchString) && !isNamed(&a) {
			return fmt.Errorf("%s calls itself a no-fly zone, and would be taken as a place to fly; list it under fence.keep_out with only, and name it here under except", a.Label)
		}
	}
	hidden := slices.IndexFunc(f.Areas, func(a drawing.Area) bool { return a.Hidden && !isNamed(&a) })
	shown := slices.IndexFunc(f.Areas, func(a drawing.Area) bool { return !a.Hidden })
	if hidden < 0 || shown < 0 {
		return nil
	}
	return fmt.Errorf("%s is hidden on the map, and would widen the fence beyond %s; %s", f.Areas[hidden].Label, f.Areas[shown].Label,
		HowToChoose(f.path, cmp.Or(f.Areas[shown].Title(), f.Areas[shown].Place)))
}

// HowToChoose tells the operator how to say which keep-in is meant.
func HowToChoose(path, name string) string {
	return fmt.Sprintf("choose the fence, as in fence.keep_in: [{file: %s, only: [%q]}], or set fence.keep_in_rule: all to stay inside every one", filepath.Base(path), name)
}
