package sim

import (
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/supervisor"
)

// The steady part is over a minute, in which absent parameters are asked for again.
const settlingSteps, steadySteps = 1000, 3500

// steadyFlight returns a core that has settled into the cruise, and a function that gives it
// the rest. The frames are from a first flight, so that the function runs only the core.
func steadyFlight(t testing.TB, firmware aircraft.Firmware) (fly func()) {
	p := newProcess(t, "", benchFenceM)
	c := newCruise(p, aircraft.Spec{Firmware: firmware, Rally: []aircraft.Waypoint{{At: geo.Vec{East: 100}}, {At: geo.Vec{North: 700}}}})
	cfg, err := config.Load(p.save("config.yaml", p.settings), nil)
	require.NoError(t, err)
	setup, err := supervisor.Load(cfg)
	require.NoError(t, err)
	first, err := supervisor.NewCore(setup)
	require.NoError(t, err)
	second, err := supervisor.NewCore(setup)
	require.NoError(t, err)

	steps := make([][]wire.Frame, settlingSteps+steadySteps)
	for i := range steps {
		steps[i] = c.step()
		outgoing, _ := first.Step(time.Duration(i)*benchStep, steps[i])
		c.Receive(outgoing)
		if i < settlingSteps {
			second.Step(time.Duration(i)*benchStep, steps[i])
		}
	}
	require.Greater(t, c.Truth().Velocity.North, 9.0)
	return func() {
		for i := settlingSteps; i < len(steps); i++ {
			second.Step(time.Duration(i)*benchStep, steps[i])
		}
	}
}

// allocations counts as testing.AllocsPerRun does, but with no run to warm up.
func allocations(run func()) uint64 {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var before, after runtime.MemStats
	runtime.GC() // so that none is under way
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs
}

func TestTheCoreAllocatesNothingInSteadyFlight(t *testing.T) {
	for _, firmware := range firmwares {
		// The count is the whole process's. The core's share is the same in every run, and the runtime's is not.
		count := allocations(steadyFlight(t, firmware))
		for tries := 1; count > 0 && tries < 3; tries++ {
			count = allocations(steadyFlight(t, firmware))
		}
		require.Zero(t, count, firmware)
	}
}

func BenchmarkCoreInCruise(b *testing.B) {
	for _, firmware := range firmwares {
		b.Run(string(firmware), func(b *testing.B) {
			fly := steadyFlight(b, firmware)
			var took time.Duration
			b.ReportMetric(float64(allocations(func() {
				start := time.Now()
				fly()
				took = time.Since(start)
			})), "allocs")
			b.ReportMetric(float64(took)/steadySteps, "ns/op")
		})
	}
}
