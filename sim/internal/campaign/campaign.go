package campaign

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/checker"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
	"github.com/flightwarden/flightwarden/supervisor"
)

const maxFlights = 1_000_000

// Options choose the flights.
type Options struct {
	Flights int
	Seed    uint64
	// Shard, from 1 to Shards, flies every Shards-th flight. Zero for both flies them all.
	Shard, Shards        int
	ConfigFile, PlanFile string
	FailuresDir          string // where each failed flight is written; empty for nowhere
}

// Campaign is a checked set of options.
type Campaign struct {
	Options
	cfg      config.Config
	plan     scenario.Scenario
	loaded   supervisor.Setup
	loadTime time.Duration
}

// New reads the operator's files.
func New(o Options) (c *Campaign, err error) {
	if o.Shard == 0 && o.Shards == 0 {
		o.Shard, o.Shards = 1, 1
	}
	switch {
	case o.Flights < 1 || o.Flights > maxFlights:
		return nil, fmt.Errorf("%d flights: give from 1 to %d", o.Flights, maxFlights)
	case o.Shard < 1 || o.Shard > o.Shards || o.Shards > o.Flights:
		return nil, fmt.Errorf("shard %d/%d: shards count from 1, and there cannot be more of them than flights", o.Shard, o.Shards)
	}
	c, start := &Campaign{Options: o}, time.Now()
	if c.cfg, err = config.Load(o.ConfigFile, nil); err != nil {
		return nil, err
	}
	if c.loaded, err = supervisor.Load(c.cfg); err != nil {
		return nil, err
	}
	if c.loadTime = time.Since(start); o.PlanFile == "" {
		return c, nil
	}
	c.plan.Terrain = slices.Clone(c.cfg.Terrain.Files)
	if err := c.plan.UsePlan(o.PlanFile); err != nil {
		return nil, err
	}
	zones := operatorsZones(c.loaded, &c.cfg.Fence, c.plan.Spec().Home, 0)
	if air := (checker.Airspace{Zones: zones}); air.SpareM(geo.Vec{}, 0, 0, 0) < 0 {
		return nil, fmt.Errorf("%s: its home is outside the fence in %s, so every flight would begin with a breach", o.PlanFile, o.ConfigFile)
	}
	for i, waypoint := range c.plan.Mission {
		if scenario.ClearanceM(c.plan.Fence, waypoint) <= 0 {
			return nil, fmt.Errorf("%s: waypoint %d of %d breaks the plan's own fence, and PX4 starts no such mission", o.PlanFile, i+1, len(c.plan.Mission))
		}
	}
	return c, nil
}

// outcome is what is kept of a flight.
type outcome struct {
	index                    int
	firmware, about          string
	faultFree, judged        bool
	oneWay, noLand, first    bool
	supervised, unsupervised checker.Verdict
	file                     string
	flown                    time.Duration // by the supervised flight
	took                     time.Duration // to draw it, fly it and its twin, and judge both
}

// Run flies on every core. It calls progress after each flight, one call at a time.
// If the context ends first, it returns both an error and the report so far.
func (c *Campaign) Run(parent context.Context, progress func(done, total, failed int)) (*Report, error) {
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	outcomes := make([]outcome, (c.Flights-c.Shard)/c.Shards+1)
	var (
		workers      sync.WaitGroup
		taken        atomic.Int64
		counting     sync.Mutex
		done, failed int
	)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(outcomes) && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				var err error
				index := c.Shard - 1 + i*c.Shards
				if outcomes[i], err = c.fly(index); err != nil {
					stop(fmt.Errorf("flight %d of seed %d: %w", index, c.Seed, err))
					return
				}
				outcomes[i].judged = true
				counting.Lock()
				done, failed = done+1, failed+min(len(outcomes[i].supervised.Failures()), 1)
				progress(done, len(outcomes), failed)
				counting.Unlock()
			}
		})
	}
	workers.Wait()
	if err := context.Cause(ctx); err != nil && !errors.Is(err, context.Cause(parent)) {
		return nil, err
	}
	if total := len(outcomes); done < total {
		flown := slices.DeleteFunc(outcomes, func(o outcome) bool { return !o.judged })
		return c.report(flown), fmt.Errorf("interrupted after %d of %d flights", done, total)
	}
	return c.report(outcomes), nil
}

func (c *Campaign) fly(index int) (o outcome, err error) {
	defer func(start time.Time) { o.took = time.Since(start) }(time.Now())
	s := c.Draw(index)
	result := scenario.Fly(&flight.World{Loaded: c.loaded}, s, scenario.Options{ConfigFile: c.ConfigFile})
	o = outcome{index: index, firmware: string(s.Firmware), about: s.About, faultFree: isFaultFree(s), flown: result.Last().At}
	const atHomeM = 15
	ending := s.Ending()
	o.oneWay = len(ending) > 0 && ending[len(ending)-1].Vec().Len() > atHomeM
	o.noLand, o.first = len(s.NoLand) > 0 || c.PlanFile != "" && len(c.cfg.NoLand) > 0, len(s.Vehicle.Battery.Earlier) == 0
	if o.supervised, o.unsupervised, err = Judge(result, c.ConfigFile, c.loaded); err != nil || c.FailuresDir == "" || len(o.supervised.Failures()) == 0 {
		return o, err
	}
	text, err := scenario.Marshal(s)
	if err != nil {
		return o, err
	}
	if err := os.MkdirAll(c.FailuresDir, 0o755); err != nil {
		return o, err
	}
	o.file = filepath.Join(c.FailuresDir, fmt.Sprintf("seed-%d-flight-%d.yaml", c.Seed, index))
	return o, os.WriteFile(o.file, text, 0o644)
}

func isFaultFree(s scenario.Scenario) bool {
	s.Vehicle.Battery.Chemistry = "" // an unexpected chemistry skews the voltage reading, but is not a fault
	return len(s.Steps) == 0 && s.Link.Delay == 0 && s.Config["authority"] == "" && !isMisread(s.Vehicle.Battery)
}

func isMisread(b scenario.Battery) bool {
	return b.StatedMAh != 0 || b.AssumedFull || b.Sensors != "" || b.VoltmeterGain != 0 || b.Chemistry != "" ||
		slices.ContainsFunc(b.Monitors, func(m scenario.Monitor) bool { return m.CapacityUnset && len(b.Monitors) == 1 })
}
