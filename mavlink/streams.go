package mavlink

import (
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const (
	// A stream that is accepted but has no source, such as RC with no receiver,
	// is asked for ever more rarely, up to this.
	maxStreamBackoff = 32 * time.Second
	streamWindow     = 2 * time.Second
	// The share of the wanted rate below which a stream counts as slow.
	slowShare = 0.7
)

// stream is a message and the rate we need it at.
type stream struct {
	id     uint32
	rateHz float64

	seen    int
	since   time.Duration
	checkAt time.Duration
	backoff time.Duration
	request wire.Prepared
	meter   meter
}

// With a firmware's own streams these come to 1.7 kB/s, under a third of a 57,600-baud line.
var commonStreams = []stream{
	{id: idOf[*common.MessageGlobalPositionInt](), rateHz: 10},
	{id: idOf[*common.MessageAttitude](), rateHz: 4},
	{id: idOf[*common.MessageGpsRawInt](), rateHz: 4},
	{id: idOf[*common.MessagePositionTargetGlobalInt](), rateHz: 4},
	{id: idOf[*common.MessageBatteryStatus](), rateHz: 2},
	{id: idOf[*common.MessageExtendedSysState](), rateHz: 2},
	{id: idOf[*common.MessageVfrHud](), rateHz: 2},
	{id: idOf[*common.MessageRcChannels](), rateHz: 2},
	{id: idOf[*common.MessageSysStatus](), rateHz: 1},
	{id: idOf[*common.MessageGps2Raw](), rateHz: 1},
	{id: idOf[*common.MessageHomePosition](), rateHz: 0.5},
}

// RequestVibration adds VIBRATION to the streams that we ask for. Call it before the first frame.
func (v *Vehicle) RequestVibration() { v.requestAlso(idOf[*common.MessageVibration]()) }

// RequestRange does the same for DISTANCE_SENSOR.
func (v *Vehicle) RequestRange() { v.requestAlso(idOf[*common.MessageDistanceSensor]()) }

// requestAlso asks at a rate that gives a rule several samples to agree on. Unasked, PX4 may send
// either message as rarely as every 2 to 10 s, and Copter not at all.
func (v *Vehicle) requestAlso(id uint32) {
	if !slices.ContainsFunc(v.extraStreams, func(s stream) bool { return s.id == id }) {
		v.extraStreams = append(v.extraStreams, stream{id: id, rateHz: 2})
	}
}

// streams asks for each message that arrives too slowly. One that is already
// fast enough is left alone, since other programs may share the link and its rates.
type streams []stream

func (s *streams) reset(v *Vehicle, now time.Duration) {
	*s = slices.Concat(commonStreams, v.firmware.streams(), v.extraStreams)
	for i := range *s {
		(*s)[i].since, (*s)[i].checkAt = now-listenTime, now
	}
}

func (s streams) count(id uint32) {
	for i := range s {
		if s[i].id == id {
			s[i].seen++
			s[i].meter.count.Value++
			return
		}
	}
}

func (s streams) poll(v *Vehicle, now time.Duration) {
	positionsLost := false
	for i := range s {
		st := &s[i]
		if now < st.checkAt && !positionsLost {
			continue
		}
		expected := st.rateHz * (now - st.since).Seconds()
		if st.seen == 0 || float64(st.seen+1) < slowShare*expected {
			// When positions stop, the autopilot has probably forgotten every rate.
			positionsLost = positionsLost || i == 0
			st.backoff = min(max(2*st.backoff, streamWindow), maxStreamBackoff)
			if st.request.Payload == nil {
				st.request = wire.Prepare(v.commandLong(common.MAV_CMD_SET_MESSAGE_INTERVAL, float32(st.id), float32(1e6/st.rateHz)))
			}
			v.sendPrepared(st.request)
		} else {
			st.backoff = 0
		}
		if i == 0 {
			st.backoff = 0 // positions are worth asking for every time
		}
		st.seen, st.since = 0, now
		st.checkAt = now + max(streamWindow, st.backoff, time.Duration(2/st.rateHz*float64(time.Second)))
	}
}
