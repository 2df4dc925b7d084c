package assess

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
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
		p.sample(a, 0, &p.last)
		assert.Equal(t, startsAfresh, p.HasRested(), "armed at %v", armedAt)
	}
}

func TestOneLowReportOnTheGroundDoesNotMakeAPackPartUsed(t *testing.T) {
	cfg, vehicle := config.Default(), mavlink.NewVehicle(mavlink.Options{})
	cfg.Battery.Cells = 12
	a := New(&cfg, nil, vehicle)
	for i, c := range []struct {
		voltageV float64
		partUsed bool
	}{{42, false}, {50.4, false}, {42, false}, {42, true}} {
		now := time.Duration(i+1) * time.Second
		vehicle.Packs[0] = mavlink.Reading[mavlink.Battery]{Value: mavlink.Battery{VoltageV: c.voltageV, Remaining: 1}, At: now, Known: true}
		a.packs.update(a, now)
		assert.Equal(t, c.partUsed, a.Causes.Has(cause.PartUsedPack), "report %d", i+1)
	}
}
