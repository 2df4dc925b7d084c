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
