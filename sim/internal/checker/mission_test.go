package checker

import (
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"
)

func TestAMissionIsLostOnlyToACommandOnASoundFlight(t *testing.T) {
	finishes := func(f *forgery) { f.from(50*sec, func(s *Sample) { s.MissionDone = true }) }
	for name, c := range map[string]struct {
		edit func(f, twin *forgery)
		lost bool
	}{
		"turned back":       {func(f, _ *forgery) { f.order(20*sec, "RTL") }, true},
		"held and finished": {func(f, _ *forgery) { f.order(20*sec, "BRAKE"); finishes(f) }, false},
		"never commanded":   {func(_, _ *forgery) {}, false},
		"only slowed": {func(f, _ *forgery) {
			f.send(20*sec, &common.MessageCommandLong{Command: common.MAV_CMD_DO_CHANGE_SPEED})
		}, false},
		"in need of help": {func(f, twin *forgery) { twin.fault(NoStation, 0, Forever, 0); f.order(20*sec, "RTL") }, false},
	} {
		f, twin := forge(), forge()
		finishes(twin)
		c.edit(f, twin)
		verdict, _ := Judge(f.flight(), twin.flight())
		assert.Equal(t, c.lost, verdict.LostMission, name)
	}
}

func TestTheChargeLeftOfAMissionThatOutlastsItsPack(t *testing.T) {
	f, twin := forge(), forge()
	f.touchDown(40 * sec)
	assert.False(t, twin.outlastsPack())
	twin.from(50*sec, func(s *Sample) { s.Exhausted = true })
	verdict, _ := Judge(f.flight(), twin.flight())
	assert.True(t, verdict.OutlastsPack)
	assert.InDelta(t, 0.96, verdict.LandingCharge, 1e-9)
	twin.drain(20*sec, 30)
	assert.False(t, twin.outlastsPack(), "a sudden loss is not the mission's doing")
}
