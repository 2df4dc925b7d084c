package assess

import "github.com/flightwarden/flightwarden/supervisor/internal/cause"

func (a *Assessor) watchIdentity() {
	v := a.vehicle
	a.Causes.Put(cause.WrongAirframe, v.Status.Known && !v.Multicopter)
	a.Causes.Put(cause.OldFirmware, v.Multicopter && v.OldFirmware)
	a.Causes.Put(cause.SeveralAircraft, v.Ambiguous)
	a.Causes.Put(cause.AnotherAircraft, v.Accompanied)
	a.Causes.Put(cause.FalseGroundStation, v.FalseGroundStation.Since(v.LastHeard.At-readingMaxAge))
}

// isJudged reports whether our models apply to this aircraft at all. They assume that it can
// stop and hover.
func (a *Assessor) isJudged() bool { return a.vehicle.Multicopter }
