package assess

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink"
)

// An autopilot's log may have no battery report between two flights.
func TestAGaugeStartsAfreshAtANewArmingButNotAtAStop(t *testing.T) {
	const flownAt = time.Minute
	for armedAt, startsAfresh := range map[time.Duration]bool{flownAt - time.Second: false, flownAt + time.Minute: true} {
		cfg, vehicle := config.Default(), mavlink.NewVehicle(mavlink.Options{})
		vehicle.Phase.Value = mavlink.OnGround
		a := New(&cfg, nil, vehicle)
		a.Armed, a.flight.armedAt = true, armedAt
		p := pack{last: mavlink.Battery{VoltageV: 16.6}, flownAt: mavlink.Reading[struct{}]{At: flownAt, Known: true}}
		p.sample(a, &p.last)
		assert.Equal(t, startsAfresh, p.HasRested(), "armed at %v", armedAt)
	}
}
