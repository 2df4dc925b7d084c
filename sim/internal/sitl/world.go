package sitl

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
	"github.com/flightwarden/flightwarden/supervisor"
)

const (
	// An aircraft that stands further than this from a scenario's home is flown there first.
	atHomeM     = 5
	ferryLimitM = 3000
)

// sortie is the state of one flight.
type sortie struct {
	spec   aircraft.Spec
	packs  energy.History // of the scenario's earlier flights
	record *scenario.Record
	home   geo.Place
	start  time.Time
	uptime time.Duration // the autopilot's, at the start
	tap    *tap
	daemon *daemon

	last     scenario.Sample
	gauge    float64 // what the SITL's own pack was last set to
	gaugeAge time.Duration
	launched bool
	rc       transmitter
	tasks    tasks

	orderedModeAt time.Time // the last change of mode that a command caused
}

func newSortie(spec aircraft.Spec, record *scenario.Record, home geo.Place) *sortie {
	return &sortie{
		spec: spec, record: record, home: home, rc: transmitter{channels: aircraft.IdleChannels},
		last: scenario.Sample{Truth: aircraft.Truth{Charge: cmp.Or(spec.Battery.Charge, 1)}},
	}
}

// Setup implements scenario.World. Home is where the aircraft stands, unless the scenario says.
func (s *SITL) Setup(given scenario.Scenario, record *scenario.Record) (geo.Place, error) {
	if err := s.putBack(); err != nil {
		return geo.Place{}, fmt.Errorf("after the flight before: %w", err)
	}
	if err := cmp.Or(context.Cause(s.ctx), s.station.snapshot().alive(), atRest(s.station.snapshot()), s.checkVehicle(given)); err != nil {
		return geo.Place{}, err
	}
	spec := given.Spec()
	settings, err := s.checkParams(spec, given.Acts())
	if err != nil {
		return geo.Place{}, err
	}
	if given.Home.Lat != 0 || given.Home.Lon != 0 {
		if err := s.ferry(spec.Home); err != nil {
			return geo.Place{}, err
		}
	}
	s.sortie = newSortie(spec, record, s.station.snapshot().truth.place)
	s.packs = flight.History(given)
	if err := s.prepare(given, settings); err != nil {
		return geo.Place{}, errors.Join(err, s.Close())
	}
	if wanted := given.Home.HeightM; math.Abs(float64(wanted-s.home.Height)) > 10 {
		text := fmt.Sprintf("the field is at %.0f m, not the scenario's %.0f m", s.home.Height, wanted)
		record.Events = append(record.Events, supervisor.Event{Kind: "sitl", Text: text})
	}
	return s.home, nil
}

// checkParams returns the initial parameters, after checking that all those the flight will set exist.
func (s *SITL) checkParams(spec aircraft.Spec, acts []scenario.Act) ([]setting, error) {
	var later []setting
	for _, act := range acts {
		if _, known := s.dialect.modeNumber(act.Name); act.Kind == scenario.SelectMode && !known {
			return nil, cannot("the mode %s", act.Name)
		}
		if s.handler(act) == nil {
			settings, err := s.faultSettings(act)
			if err != nil {
				return nil, err
			}
			later = append(later, settings...)
		}
	}
	initial, err := s.settings(spec)
	if err != nil {
		return nil, err
	}
	if !s.isPX4() && includes(acts, scenario.Traffic) {
		initial = slices.Concat(copterAvoidance, initial)
	}
	for _, setting := range slices.Concat(initial, later) {
		if _, _, err := s.params.find(s.ctx, setting); errors.Is(err, errNoParam) {
			return nil, cannot("%s: this SITL has no such parameter", setting.name)
		} else if err != nil {
			return nil, err
		}
	}
	return initial, nil
}

func includes(acts []scenario.Act, kinds ...scenario.Kind) bool {
	return slices.ContainsFunc(acts, func(act scenario.Act) bool { return slices.Contains(kinds, act.Kind) })
}

func (s *SITL) prepare(flight scenario.Scenario, settings []setting) error {
	if err := s.giveTerrain(); err != nil {
		return err
	}
	if err := s.station.await(s.ctx, "a position", 120*replyTimeout, func(v view) bool { return v.located }); err != nil {
		return err
	}
	s.home = s.station.snapshot().truth.place
	for _, step := range []func() error{
		func() error { return s.uploadMission(s.spec.Mission, s.spec.Stops) },
		func() error { return s.uploadFence(s.spec.Fence) },
		func() error { return s.uploadRally(s.spec.Rally) },
		func() error { return s.configure(settings) },
		func() error { return s.params.set(s.ctx, s.packLevel(1)) },
		func() error { return s.params.set(s.ctx, s.voltmeter(aircraft.NewShadow(s.spec).Volts())...) },
		func() error { return s.recharge(s.ctx) },
		s.awaitArmable,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	if includes(flight.Acts(), scenario.SetRC, scenario.MoveSticks, scenario.RCLost) {
		if err := s.holdSticks(nil); err != nil {
			return err
		}
	}
	s.station.takeTexts()
	s.start, s.uptime = time.Now(), s.station.snapshot().uptime
	var err error
	s.tap, err = startTap(s.companion, s.station.snapshot().system, flight, s.start)
	return err
}

func (s *SITL) awaitArmable() error {
	_ = s.selectMode(s.ctx, s.dialect.parked) // neither arms in a landing mode; a refusal shows below
	if err := s.station.await(s.ctx, "the pre-arm checks to pass", 90*replyTimeout, func(v view) bool { return v.armable && v.located }); err != nil {
		return fmt.Errorf("%w%s", err, s.station.snapshot().hint())
	}
	return nil
}

// ferry flies the aircraft, unsupervised, to where a scenario starts.
func (s *SITL) ferry(to geo.Place) error {
	from := s.station.snapshot().truth.place
	switch distanceM := geo.DistanceM(from.Point, to.Point); {
	case distanceM < atHomeM:
		return nil
	case distanceM > ferryLimitM:
		return cannot("a home %.0f km from the aircraft: start the SITL there", distanceM/1000)
	}
	over := aircraft.Waypoint{At: geo.Offset(from.Point, to.Point), HeightM: 5}
	trip := scenario.Scenario{Firmware: s.Firmware()}
	settings, err := s.settings(trip.Spec())
	if err != nil {
		return err
	}
	s.sortie = newSortie(trip.Spec(), &scenario.Record{}, from)
	if err = s.prepare(trip, settings); err == nil {
		err = s.uploadRoute([]aircraft.Waypoint{over}, nil, s.item(common.MAV_CMD_NAV_LAND, aircraft.Waypoint{At: over.At}))
	}
	if err == nil {
		err = s.launch()
	}
	if err == nil {
		err = s.station.await(s.ctx, "the flight to the scenario's home", 600*replyTimeout, func(v view) bool { return !v.armed() })
	}
	return errors.Join(err, s.Close(), s.putBack())
}

// Advance implements scenario.World.
func (s *SITL) Advance() (scenario.Sample, error) {
	if err := cmp.Or(s.station.awaitTruth(s.ctx), s.station.snapshot().alive(), s.tasks.advance(), s.daemon.failure()); err != nil {
		return scenario.Sample{}, err
	}
	if s.last.Exhausted { // neither SITL falls, so it could hover for ever
		return scenario.Sample{}, errors.New("the pack was exhausted in the air")
	}
	now, v := time.Since(s.start), s.station.snapshot()
	truth := s.truth(v)
	if err := s.measurePack(&truth, v, now-s.last.At); err != nil {
		return scenario.Sample{}, err
	}
	s.last = scenario.Sample{At: now, Truth: truth}
	for _, text := range s.station.takeTexts() {
		if !isVerdict(text) {
			s.record.Texts = append(s.record.Texts, scenario.Text{At: now, Text: text})
		}
	}
	if events := s.daemon.takeEvents(); len(events) > 0 {
		s.record.Events = append(s.record.Events, events...)
		time.Sleep(2 * time.Millisecond) // for the tap to hear what was sent with them
	}
	s.tap.copyTo(s.record)
	return s.last, nil
}

// isVerdict reports whether a line is from the daemon's preflight check. That speaks of the next flight, and
// the built-in simulator does not run it.
func isVerdict(line aircraft.Text) bool {
	return strings.HasPrefix(strings.TrimPrefix(line.Text, "NO-"), "GO: ")
}

// StartSupervisor implements scenario.World.
func (s *SITL) StartSupervisor(cfg config.Config) (err error) {
	s.KillSupervisor()
	if s.stateDir == "" {
		if s.stateDir, err = os.MkdirTemp("", "flightwarden-sitl-"); err != nil {
			return err
		}
		packs, _ := json.Marshal(s.packs) // its numbers are finite
		if err := os.WriteFile(filepath.Join(s.stateDir, "packs.json"), packs, 0o600); err != nil {
			return err
		}
	}
	cfg.Link, cfg.StateDir = s.tap.url(), s.stateDir
	s.tap.setConnected(true)
	s.daemon, err = startDaemon(cfg, s.start)
	return err
}

// KillSupervisor implements scenario.World. It cuts the link first, so nothing is sent at shutdown.
func (s *SITL) KillSupervisor() {
	if s.daemon != nil {
		s.tap.setConnected(false)
		s.daemon.stop()
		s.record.Events = append(s.record.Events, s.daemon.takeEvents()...)
		s.daemon = nil
	}
}

// Close implements scenario.World. The verdict need not wait for the landing, which is left to putBack.
func (s *SITL) Close() error {
	s.KillSupervisor()
	if s.tap != nil {
		s.tap.stop(s.record)
		s.noteSlowClock(time.Since(s.start), s.station.snapshot().uptime-s.uptime)
	}
	return nil
}

// putBack runs before the next flight, or on disconnecting. Even when interrupted, it ends the faults, lands
// the aircraft where it is, and puts back every parameter and list.
func (s *SITL) putBack() error {
	if s.sortie == nil {
		return nil
	}
	defer func() { s.sortie = nil }()
	ctx := context.WithoutCancel(s.ctx)
	if s.station.isSilent() { // ArduCopter's failsafe never clears once its parameter is put back to off
		s.station.setSilent(false)
		_ = sleep(ctx, 3*replyTimeout)
	}
	s.station.setSurvey(nil)
	s.releaseInputs()
	_ = s.params.restore(ctx, func(name string) bool { return strings.HasPrefix(name, "SIM_") || name == "SIH_T_MAX" }) // tried again below
	var landing error
	if s.launched {
		landing = s.bringDown(ctx)
	}
	s.dropSticks()
	return errors.Join(landing, s.params.restore(ctx, func(string) bool { return true }), s.lists.restore(ctx), s.recharge(ctx))
}

// Conclude runs after each flight is judged. It keeps a failed flight's record, and adds its path to
// the timeline.
func (s *SITL) Conclude(result scenario.Result) scenario.Result {
	if err := checkFrame(&result); err != nil && result.Err == nil && result.Failed() {
		result.Misses, result.Err = nil, err
	}
	dir := s.stateDir
	s.stateDir = ""
	if dir != "" && result.Failed() {
		result.Events = append(result.Events, supervisor.Event{T: result.Last().At.Seconds(), Kind: "sitl", Text: "the flight's record is kept in " + dir})
	} else {
		result.Err = errors.Join(result.Err, os.RemoveAll(dir))
	}
	return result
}

// noteSlowClock flags a flight whose timings are unreliable: a CPU-starved SITL falls behind the real
// clock that the daemon and the scenario use.
func (s *sortie) noteSlowClock(elapsed, simulated time.Duration) {
	if lost := elapsed - simulated; lost > time.Second+elapsed/20 {
		text := fmt.Sprintf("the SITL ran at %.0f%% of real time: its host is overloaded", 100*simulated.Seconds()/elapsed.Seconds())
		s.record.Events = append(s.record.Events, supervisor.Event{T: elapsed.Seconds(), Kind: "sitl", Text: text})
	}
}

// bringDown lands, and force-disarms a crashed or drifted aircraft that does not disarm itself.
func (s *SITL) bringDown(ctx context.Context) error {
	const force = 21196
	var restingSince time.Time
	for deadline := time.Now().Add(300 * replyTimeout); s.station.snapshot().armed(); {
		v := s.station.snapshot()
		if v.truth.velocity.Len() > 0.1 || max(v.truth.climbMPS, -v.truth.climbMPS) > 0.1 || v.mode != s.dialect.landing || restingSince.IsZero() {
			restingSince = time.Now()
		}
		switch {
		case v.alive() != nil:
			return v.alive()
		case time.Now().After(deadline):
			return errors.New("the aircraft would not land; restart the SITL")
		case v.mode != s.dialect.landing:
			_ = s.selectMode(ctx, s.dialect.landing) // retried until the mode changes
		case time.Since(restingSince) > 12*replyTimeout:
			_ = s.station.command(ctx, common.MAV_CMD_COMPONENT_ARM_DISARM, 0, force)
		}
		_ = sleep(ctx, replyTimeout/2)
	}
	return nil
}
