package assess

import "github.com/flightwarden/flightwarden/supervisor/internal/cause"

func (a *Assessor) watchIdentity() {
	v := a.vehicle
	a.Causes.Put(cause.WrongAirframe, v.Status.Known && !v.Multicopter)
	a.Causes.Put(cause.SeveralAircraft, v.Ambiguous)
}

// isJudged reports whether our models apply to this aircraft at all.
func (a *Assessor) isJudged() bool { return true }
