package aircraft

import (
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// PX4 repeats a list's count this often until the first item is asked for, and gives up after the timeout.
const px4CountPeriod, px4DownloadTimeout = 250 * time.Millisecond, 5 * time.Second

// reader is a component that downloads a list.
type reader struct{ system, component uint8 }

func readerOf(f wire.Frame) reader { return reader{f.System, f.Component} }

// cursor is a reader's place in one of PX4's lists.
type cursor struct {
	reader
	kind               common.MAV_MISSION_TYPE
	next               uint16
	beganAt, countedAt time.Duration
}

func (a *Aircraft) beginDownload(to reader, kind common.MAV_MISSION_TYPE) {
	if int(kind) >= len(a.plans) {
		a.refuseTransfer(to, kind, common.MAV_MISSION_UNSUPPORTED)
		return
	}
	if a.spec.Firmware == PX4 {
		a.endDownload(to)
		a.downloads = append(a.downloads, cursor{reader: to, kind: kind, beganAt: a.now, countedAt: a.now})
	}
	a.sendCount(to, kind)
}

func (a *Aircraft) endDownload(to reader) {
	a.downloads = slices.DeleteFunc(a.downloads, func(d cursor) bool { return d.reader == to })
}

// acceptAck ignores the ACK of an earlier list, which a later request may have overtaken.
func (a *Aircraft) acceptAck(from reader, kind common.MAV_MISSION_TYPE) {
	if a.cursorOf(from, kind) != nil {
		a.endDownload(from)
	}
}

func (a *Aircraft) cursorOf(to reader, kind common.MAV_MISSION_TYPE) *cursor {
	if i := slices.IndexFunc(a.downloads, func(d cursor) bool { return d.reader == to && d.kind == kind }); i >= 0 {
		return &a.downloads[i]
	}
	return nil
}

func (a *Aircraft) sendCount(to reader, kind common.MAV_MISSION_TYPE) {
	a.send(&common.MessageMissionCount{
		TargetSystem: to.system, TargetComponent: to.component,
		MissionType: kind, Count: uint16(len(a.plans[kind].items)), OpaqueId: a.plans[kind].id,
	})
}

// repeatCounts is why a reader on a slow link hears a count again after it has had the first item.
func (a *Aircraft) repeatCounts() {
	for i := range a.downloads {
		if d := &a.downloads[i]; d.next == 0 && a.now-d.countedAt > px4CountPeriod && a.now-d.beganAt < px4DownloadTimeout {
			d.countedAt = a.now
			a.sendCount(d.reader, d.kind)
		}
	}
}

// sendItem serves the current plan, so an upload during a download mixes the two, as on PX4.
func (a *Aircraft) sendItem(to reader, kind common.MAV_MISSION_TYPE, seq uint16) {
	if int(kind) >= len(a.plans) || int(seq) >= len(a.plans[kind].items) {
		a.refuseTransfer(to, kind, common.MAV_MISSION_ERROR)
		return
	}
	if p, isPX4 := a.firmware.(*px4); isPX4 && !p.servesInOrder(to, kind, seq) {
		return
	}
	it := a.plans[kind].items[seq]
	it.TargetSystem, it.TargetComponent, it.MissionType, it.Seq = to.system, to.component, kind, seq
	a.send(&it)
}

// servesInOrder is PX4's rule: a request for any but the next item or the last one ends the download, and none is
// answered until the count has been asked for again.
func (p *px4) servesInOrder(to reader, kind common.MAV_MISSION_TYPE, seq uint16) bool {
	d := p.cursorOf(to, kind)
	if d == nil {
		return false
	}
	if seq != d.next && seq+1 != d.next {
		p.endDownload(to)
		p.refuseTransfer(to, kind, common.MAV_MISSION_ERROR)
		p.event(eventItemUnexpected, logError)
		return false
	}
	d.next = seq + 1
	return true
}

func (a *Aircraft) refuseTransfer(to reader, kind common.MAV_MISSION_TYPE, why common.MAV_MISSION_RESULT) {
	a.send(&common.MessageMissionAck{TargetSystem: to.system, TargetComponent: to.component, MissionType: kind, Type: why})
}
