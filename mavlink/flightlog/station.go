package flightlog

import (
	"slices"
	"sort"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const stationComponent = uint8(common.MAV_COMP_ID_MISSIONPLANNER)

func isFromStation(record wire.Record) bool { return record.Frame.Component == stationComponent }

// stationSystem returns the usual id of a ground station, unless the aircraft has it.
func stationSystem(aircraft uint8) uint8 {
	if aircraft == 255 {
		return 254
	}
	return 255
}

// station gives the heartbeats of a ground station for as long as the log says that the autopilot heard one.
type station struct {
	connected bool
	pace      pace
}

func (s *station) repeat(d *downlink) {
	if s.connected && d.isDue(&s.pace, slowPeriod) {
		d.hearStation(0)
	}
}

// lose ends the heartbeats as of some time ago, since an autopilot logs a loss only when its timeout runs out.
func (s *station) lose(d *downlink, ago time.Duration) {
	s.connected = false
	d.waiting = slices.DeleteFunc(d.waiting, func(r wire.Record) bool { return isFromStation(r) && r.At >= d.now-ago })
	d.hearStation(ago)
}

// retract takes back the heartbeats that have not been read yet.
func (s *station) retract(d *downlink) {
	s.connected, d.waiting = false, slices.DeleteFunc(d.waiting, isFromStation)
}

// hearStation queues a ground station's heartbeat of some time ago.
func (d *downlink) hearStation(ago time.Duration) {
	at := max(d.now-ago, d.read)
	beat := &common.MessageHeartbeat{Type: common.MAV_TYPE_GCS, Autopilot: common.MAV_AUTOPILOT_INVALID, SystemStatus: common.MAV_STATE_ACTIVE}
	place := sort.Search(len(d.waiting), func(i int) bool { return d.waiting[i].At > at })
	d.waiting = slices.Insert(d.waiting, place, wire.Record{At: at, Frame: wire.Frame{Component: stationComponent, Message: beat}})
}

// timeoutOf converts a parameter in seconds.
func timeoutOf(seconds float64) time.Duration {
	return time.Duration(rounded(seconds*1000, 0, hindsight.Milliseconds(), 0)) * time.Millisecond
}
