package mavlink

import (
	"encoding/binary"
	"math"
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const (
	maxListItems = 5000
	replyTimeout = 700 * time.Millisecond
	maxRetries   = 5
	// A link's delay seldom varies by this much, so on a slower one no request should overtake the one before.
	slowRoundTrip = 300 * time.Millisecond
	// Over a slow link, one item at a time would leave the first minute of a flight with no fence.
	itemsAtOnce = 8
	// PX4 ignores other requests for 5 s after an abandoned download.
	failedReadPause = 6 * time.Second
	// ArduPilot does not announce an edit that keeps the item count, so its lists are polled, long ones less often
	// to save bandwidth. Polling does not disturb other transfers.
	rereadPeriod  = 5 * time.Second
	rereadPerItem = 200 * time.Millisecond
	// PX4's lists are read again only when their opaque id changes.
	never = time.Duration(math.MaxInt64)
)

// The fence comes first because it matters most.
var listOrder = []common.MAV_MISSION_TYPE{
	common.MAV_MISSION_TYPE_FENCE, common.MAV_MISSION_TYPE_RALLY, common.MAV_MISSION_TYPE_MISSION,
}

// downloads keeps Telemetry.Plan equal to the autopilot's three lists.
type downloads struct {
	lists    [3]list // by MAV_MISSION_TYPE
	expected PlanCheckpoint
	others   otherTransfers
	warnedV1 bool
	wasArmed bool
	isLossy  bool // a request has gone unanswered
	reorders bool // PX4 has ended a read part way, as it does when a repeat arrives after the next request
	// fenceEdited is when the autopilot showed an edit to a fence that we had read, until that is read too.
	fenceEdited Reading[struct{}]
	// replyTime is how long a lone request takes. It stands in for the round trip, which lost ACKs leave unknown.
	replyTime time.Duration

	// The read that we have under way; the protocol allows only one.
	active  bool
	kind    common.MAV_MISSION_TYPE
	retries int
	askedAt time.Duration // when the latest request was first sent
	retryAt time.Duration
	nextSeq int // the first item not yet requested in this attempt
}

type list struct {
	items    []Item
	known    bool
	presumed bool   // items are from before a restart, and have yet to be read again
	id       uint32 // PX4's checksum of the list; 0 if it gives none
	readAt   time.Duration
	failing  bool
	refusals int  // since it was last read
	edited   bool // the autopilot has shown that items are out of date

	arriving   []Item // nil unless a read, ours or another's, is under way
	arrivingID uint32
	arrived    []bool
	missing    int
	// An upload during a read gives a mix of old and new items with no error, so a
	// change counts only when a second read agrees.
	unconfirmed []Item
	scratch     []Item // holds arriving, so that a read that finds no change allocates nothing

	askCount, askItem, ack wire.Prepared
}

// IsPlanChanging reports whether the autopilot has an edit that Plan does not show yet.
func (v *Vehicle) IsPlanChanging() bool {
	for i := range v.downloads.lists {
		if v.downloads.lists[i].isOutOfDate() {
			return true
		}
	}
	return false
}

func (l *list) isOutOfDate() bool { return l.edited || l.unconfirmed != nil }

// FenceLag returns how long the autopilot has had an edit to its fence that Plan does not show.
func (v *Vehicle) FenceLag(now time.Duration) time.Duration {
	if edited := v.downloads.fenceEdited; edited.Known {
		return now - edited.At
	}
	return 0
}

// readAllAgain handles an edit to an unknown list. It also drops any read in progress, which may hold old
// items.
func (d *downloads) readAllAgain(now time.Duration) {
	d.abandon()
	for i := range d.lists {
		d.lists[i].readAt, d.lists[i].edited, d.lists[i].arriving = now, true, nil
	}
}

// abandon gives up the read under way. The list is still due, so it is begun again.
func (d *downloads) abandon() { d.active = false }

func (d *downloads) poll(v *Vehicle, now time.Duration) {
	// Old PX4 has no opaque ids, so its lists are read on arming, when no upload is likely.
	if armed := v.Status.Value.Armed; armed != d.wasArmed {
		if d.wasArmed = armed; armed && v.OldFirmware {
			for i := range d.lists {
				d.lists[i].readAt = now
			}
		}
	}
	if fence := &d.lists[common.MAV_MISSION_TYPE_FENCE]; !fence.known || !fence.isOutOfDate() || v.recorded {
		d.fenceEdited.Known = false
	} else if !d.fenceEdited.Known {
		d.fenceEdited.set(now, struct{}{})
	}
	if d.active {
		d.retry(v, now)
		return
	}
	if now < d.others.clearAt {
		return
	}
	for _, kind := range listOrder {
		if l := &d.lists[kind]; now < l.readAt {
			if !l.known && !l.failing && l.refusals == 1 {
				return // its read was only cut short, and a long mission must not get ahead of it
			}
			continue
		}
		if v.encoder.V1 && kind != common.MAV_MISSION_TYPE_MISSION {
			if !d.warnedV1 {
				v.notice("the autopilot speaks MAVLink 1, over which its fence and rally points cannot be read")
			}
			d.warnedV1 = true
			continue
		}
		d.active, d.kind, d.retries = true, kind, 0
		d.lists[kind].arriving = nil
		d.request(v, now)
		return
	}
}

func (d *downloads) retry(v *Vehicle, now time.Duration) {
	if now < d.retryAt {
		return
	}
	d.isLossy = true
	if d.retries++; d.retries <= maxRetries {
		d.request(v, now)
		return
	}
	l := &d.lists[d.kind]
	if !l.failing && !v.recorded {
		v.notice("the autopilot did not send its %s; trying again", listName(d.kind))
	}
	d.active, l.failing, l.readAt = false, true, now+failedReadPause
}

// replyWait outlasts a late reply, since a needless repeat may end the read.
func (d *downloads) replyWait(v *Vehicle) time.Duration {
	if d.reorders {
		return replyTimeout + 2*d.roundTrip(v)
	}
	return max(replyTimeout, d.roundTrip(v)+slowRoundTrip)
}

func (d *downloads) roundTrip(v *Vehicle) time.Duration {
	if v.RoundTrip.Known {
		return v.RoundTrip.Value
	}
	return d.replyTime
}

// request asks for the count, or for the first of the items that are missing.
func (d *downloads) request(v *Vehicle, now time.Duration) {
	if d.retries == 0 {
		d.askedAt = now
	}
	d.retryAt, d.nextSeq = now+d.replyWait(v), 0
	l := &d.lists[d.kind]
	if l.askCount.Payload == nil {
		l.askCount = wire.Prepare(&common.MessageMissionRequestList{TargetSystem: v.System, TargetComponent: v.component, MissionType: d.kind})
		l.askItem = wire.Prepare(&common.MessageMissionRequestInt{TargetSystem: v.System, TargetComponent: v.component, MissionType: d.kind})
		l.ack = wire.Prepare(&common.MessageMissionAck{TargetSystem: v.System, TargetComponent: v.component, MissionType: d.kind})
	}
	if l.arriving == nil {
		v.sendPrepared(l.askCount)
		return
	}
	d.requestNext(v)
	// Only ArduPilot serves items out of order. A routine poll of a list that is probably unchanged is not urgent,
	// so it asks for one item at a time.
	if !v.IsPX4() && (!l.known || l.presumed || l.unconfirmed != nil || len(l.arriving) != len(l.items)) {
		for range itemsAtOnce - 1 {
			d.requestNext(v)
		}
	}
}

func (d *downloads) requestNext(v *Vehicle) {
	l := &d.lists[d.kind]
	if skipped := slices.Index(l.arrived[d.nextSeq:], false); skipped >= 0 {
		binary.LittleEndian.PutUint16(l.askItem.Payload, uint16(d.nextSeq+skipped))
		v.sendPrepared(l.askItem)
		// PX4 serves one item for each round trip, so on a slow link every loss delays the whole list.
		if v.IsPX4() && d.isLossy && !d.reorders && d.roundTrip(v) > slowRoundTrip {
			v.sendPrepared(l.askItem)
		}
		d.nextSeq += skipped + 1
	}
}

func (d *downloads) receive(v *Vehicle, now time.Duration, m message.Message) {
	if v.IsPX4() && d.others.hear(v, now, m) && d.lists[d.kind].arriving == nil {
		d.abandon() // another transfer started first, and our retries could abort it
	}
	switch m := m.(type) {
	case *common.MessageMissionCount:
		if l := d.list(m.MissionType); l != nil && m.Count <= maxListItems && !d.isRepeat(m) {
			if l.scratch == nil || cap(l.scratch) < int(m.Count) {
				l.scratch, l.arrived = make([]Item, m.Count), make([]bool, m.Count)
			}
			l.arriving, l.arrived, l.missing, l.arrivingID = l.scratch[:m.Count], l.arrived[:m.Count], int(m.Count), m.OpaqueId
			clear(l.arrived)
			if m.MissionType == common.MAV_MISSION_TYPE_FENCE {
				v.Plan.HasFence = m.Count > 0
			}
			d.advance(v, now, m.MissionType)
		}
	case *common.MessageMissionItemInt:
		if l := d.list(m.MissionType); l != nil && int(m.Seq) < len(l.arriving) && !l.arrived[m.Seq] {
			l.arriving[m.Seq], l.arrived[m.Seq] = itemOf(m), true
			l.missing--
			d.advance(v, now, m.MissionType)
		}
	case *common.MessageMissionAck:
		d.refused(v, now, m)
	case *common.MessageEvent:
		if m.Id == px4EventItemUnexpected && d.active && d.lists[d.kind].arriving != nil {
			d.beginAgain(v, now) // its ACK was lost, and PX4 will ignore every further request
		}
	case *common.MessageMissionCurrent:
		v.Plan.Current, v.Plan.hasCurrent = int(m.Seq), true
		d.recall(v, listIDs(m))
		for kind, id := range listIDs(m) {
			if l := &d.lists[kind]; l.known && id != l.id && !l.failing {
				l.readAt, l.edited = min(l.readAt, now), true
				v.Plan.Edited.set(now, struct{}{})
			}
		}
	case *common.MessageParamValue:
		// ArduPilot's only sign of an upload.
		if kind := slices.Index([]string{"MIS_TOTAL", "FENCE_TOTAL", "RALLY_TOTAL"}, m.ParamId); kind >= 0 {
			d.lists[kind].readAt, d.lists[kind].edited = now, true
		}
	}
}

// isRepeat reports whether a count is one that our read has had. PX4 sends it every 250 ms until our first request
// arrives, and would end the read if we then went back to the first item.
func (d *downloads) isRepeat(count *common.MessageMissionCount) bool {
	l := &d.lists[d.kind]
	return d.active && count.MissionType == d.kind && l.arriving != nil && int(count.Count) == len(l.arriving) && count.OpaqueId == l.arrivingID
}

func (d *downloads) refused(v *Vehicle, now time.Duration, ack *common.MessageMissionAck) {
	if !d.active || ack.MissionType != d.kind || ack.TargetComponent != v.OwnComponent() || ack.Type == common.MAV_MISSION_ACCEPTED {
		return
	}
	d.beginAgain(v, now)
	if ack.Type == common.MAV_MISSION_UNSUPPORTED {
		d.lists[d.kind].arriving = []Item{}
		d.finish(v, now, d.kind)
	}
}

// beginAgain follows a read that the autopilot has ended.
func (d *downloads) beginAgain(v *Vehicle, now time.Duration) {
	l := &d.lists[d.kind]
	l.refusals++
	d.reorders = d.reorders || v.IsPX4() && l.arriving != nil && l.missing < len(l.arriving)
	d.active, l.arriving, l.readAt = false, nil, now+time.Second // usually an upload is under way
}

func (d *downloads) advance(v *Vehicle, now time.Duration, kind common.MAV_MISSION_TYPE) {
	l, ours := &d.lists[kind], d.active && d.kind == kind
	if isCount := l.missing == len(l.arriving); ours && (isCount || v.IsPX4()) {
		d.timeReply(now - d.askedAt)
	}
	switch {
	case l.missing == 0:
		if ours {
			d.active = false
			v.sendPrepared(l.ack)
		}
		d.finish(v, now, kind)
	case !ours:
	case l.missing == len(l.arriving):
		d.retries = 0
		d.request(v, now)
	default:
		d.retries, d.askedAt, d.retryAt = 0, now, now+d.replyWait(v)
		d.requestNext(v)
	}
}

// timeReply takes a repeated request's time only for want of any other, as the first copy may have been lost.
func (d *downloads) timeReply(took time.Duration) {
	if d.retries == 0 || d.replyTime == 0 && took < probePeriod {
		d.replyTime = max(took, (d.replyTime+took)/2)
	}
}

func (d *downloads) finish(v *Vehicle, now time.Duration, kind common.MAV_MISSION_TYPE) {
	l := &d.lists[kind]
	items := l.arriving
	l.arriving, l.failing, l.refusals = nil, false, 0
	changed := !l.known || !slices.Equal(items, l.items)
	agreed := l.unconfirmed != nil && slices.Equal(items, l.unconfirmed)
	// The first read needs no confirmation if the list is empty, or has an opaque id, which would reveal a
	// concurrent upload.
	if changed && !agreed && !v.recorded && (l.known || l.arrivingID == 0 && len(items) > 0) {
		l.unconfirmed, l.readAt = slices.Clone(items), now
		return
	}
	l.known, l.presumed, l.id, l.unconfirmed, l.edited = true, false, l.arrivingID, nil, false
	l.readAt = now + max(rereadPeriod, time.Duration(len(items))*rereadPerItem)
	if v.IsPX4() {
		l.readAt = never
	}
	if changed {
		l.items = slices.Clone(items)
		v.adopt(kind, l.items)
	}
}

func (d *downloads) list(kind common.MAV_MISSION_TYPE) *list {
	if int(kind) >= len(d.lists) {
		return nil
	}
	return &d.lists[kind]
}

func listName(kind common.MAV_MISSION_TYPE) string {
	return [...]string{"mission", "fence", "rally points"}[kind]
}
