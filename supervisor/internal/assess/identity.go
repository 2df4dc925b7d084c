package assess

import "github.com/flightwarden/flightwarden/supervisor/internal/notice"

func (a *Assessor) watchIdentity() {
	v := a.vehicle
	a.Notices.Put(notice.WrongAirframe, v.Status.Known && !v.Multicopter)
	a.Notices.Put(notice.OldFirmware, v.Multicopter && v.OldFirmware)
	a.Notices.Put(notice.SeveralAircraft, v.Ambiguous)
	a.Notices.Put(notice.AnotherAircraft, v.Accompanied)
	a.Notices.Put(notice.FalseGroundStation, v.FalseGroundStation.Since(v.LastHeard.At-ReadingMaxAge))
}
