package assess

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
)

func TestALandingThatHangsIsAnnouncedButNotOneThatPauses(t *testing.T) {
	for hover, isAnnounced := range map[time.Duration]bool{10 * time.Second: false, 30 * time.Second: true} {
		cfg := config.Default()
		a := New(&cfg, nil, mavlink.NewVehicle(mavlink.Options{}))
		a.Landing, a.PositionFresh = true, true
		wasAnnounced := false
		for now := time.Second; now < time.Minute; now += time.Second {
			if now > hover {
				a.Motion.ClimbMPS = -0.5
			}
			a.flight.gale.update(a, now)
			wasAnnounced = wasAnnounced || a.Notices.Has(notice.NotDescending)
		}
		assert.Equal(t, isAnnounced, wasAnnounced, hover)
		assert.False(t, a.Notices.Has(notice.NotDescending), hover)
	}
}

func TestAStaleTiltKeepsNoAircraftFromSettingOff(t *testing.T) {
	const now = time.Minute
	for age, mayStall := range map[time.Duration]bool{0: true, 10 * time.Second: false} {
		cfg, vehicle := config.Default(), mavlink.NewVehicle(mavlink.Options{})
		vehicle.Params.WaitsOnTrack, vehicle.Params.MaxTiltRad = true, 0.7
		vehicle.Tilt.Value.North, vehicle.Tilt.At, vehicle.Tilt.Known = 9, now-age, true
		a := New(&cfg, nil, vehicle)
		a.flight.gale.update(a, now)
		assert.Equal(t, mayStall, a.mayStall, age)
	}
}
