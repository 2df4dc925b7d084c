package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	discoveryWait   = 5 * time.Second // for the supervisor to find the autopilot
	liftOffLimit    = time.Minute
	postLandingWait = 12 * time.Second // to disarm and receive the last messages
	disarmLimit     = 30 * time.Second
	defaultLimit    = time.Hour
)

// Options say how a scenario is flown.
type Options struct {
	// ConfigFile holds the operator's settings, which the scenario's Config overrides. Its
	// fences and landing zones are used only by a scenario that states where home is.
	ConfigFile string
	// Unsupervised flies the autopilot alone.
	Unsupervised bool
}

// Result is the outcome of a flight.
type Result struct {
	Scenario Scenario
	*Record
	// Misses are the expectations that failed. If a step's wait times out, the later steps are not run.
	Misses []string
	// Err is why the flight could not be flown. If it wraps ErrCannotInject, that is a skip.
	Err error
}

// Skipped reports whether the world could not inject one of the faults.
func (r Result) Skipped() bool { return errors.Is(r.Err, ErrCannotInject) }

// Failed reports whether there was a miss or an error.
func (r Result) Failed() bool { return len(r.Misses) > 0 || r.Err != nil && !r.Skipped() }

type runner struct {
	Result
	world   World
	options Options
	home    geo.Place
	dir     string // holds the zone and terrain files
	takeOff takeOff

	fence     []Zone
	overrides map[string]string
	marks     map[string]mark

	launchedAt, airborneAt time.Duration // the latest of each; zero before the first
}

// Fly flies a scenario, whose firmware must be set, and judges it.
func Fly(world World, s Scenario, options Options) Result {
	r := &runner{
		Result: Result{Scenario: s, Record: &Record{ClosestM: math.Inf(1), LowestAGLM: math.Inf(1)}},
		world:  world, options: options, fence: s.Fence,
		overrides: map[string]string{"authority": "command"}, marks: map[string]mark{},
	}
	maps.Copy(r.overrides, s.Config)
	if r.home, r.Err = world.Setup(s, r.Record); r.Err != nil {
		return r.Result
	}
	r.fly()
	r.Err = errors.Join(r.Err, world.Close(), os.RemoveAll(r.dir))
	return r.Result
}

func (r *runner) fly() {
	r.do(Act{Kind: RestartSupervisor})
	if !slices.ContainsFunc(r.Scenario.Acts(), func(a Act) bool { return a.Kind == Launch }) {
		r.do(Act{Kind: Launch})
	}
	for i, step := range r.Scenario.Steps {
		if (step.Only == "" || step.Only == r.Scenario.Firmware) && !r.take(fmt.Sprint("step ", i+1), step) {
			break
		}
	}
	if !r.Scenario.EndsInFlight {
		r.finish()
	}
	if last := r.Last(); last.Struck {
		r.report("at the end", []unmet{{"the aircraft", fmt.Sprintf("a terrain strike %.0f m from home", last.Position.Len()), "none"}})
	}
	r.expect("at the end", r.Scenario.Expect)
}

// take runs a step. It returns false if the step's When never held, or on an error.
func (r *runner) take(place string, step Step) bool {
	start, held := r.mark(), true
	monitored := func(done func() bool) func() bool {
		return func() bool {
			if held {
				held = r.report(place+", while waiting", r.unmet(step.Throughout, start))
			}
			return done()
		}
	}
	r.until(r.launchedAt+step.At, monitored(never))
	r.until(r.now()+step.After, monitored(never))

	due := func() bool { return len(r.unmet(step.When, start)) == 0 }
	deadline := r.now() + step.Within
	if step.Within == 0 {
		deadline = r.deadline()
	}
	if !due() {
		r.until(deadline, monitored(func() bool { return due() || r.isOver() }))
	}
	if !r.report(place+" waited in vain", r.unmet(step.When, start)) {
		return false
	}
	if step.Name != "" {
		r.marks[step.Name] = r.mark()
	}
	for _, act := range step.Do {
		r.do(act)
	}
	r.expect(place, step.Expect)
	return r.Err == nil
}

func (r *runner) finish() {
	if r.until(r.deadline(), func() bool { return r.isDown() || r.Last().Struck }) {
		r.until(r.now()+postLandingWait, never)
		// A real PX4 in a wind may take longer to notice the ground.
		if last := r.Last(); last.Armed && !last.Struck && r.until(r.now()+disarmLimit, func() bool { return !r.Last().Armed }) {
			r.until(r.now()+postLandingWait/3, never)
		}
	}
	if last := r.Last(); last.Exhausted {
		r.report("at the end", []unmet{{"the pack", "exhausted in the air", "a landing"}})
	} else if (last.Airborne || last.AtStop) && !last.Struck {
		r.report("at the end", []unmet{{"the aircraft", "still flying", "a landing"}})
	}
}

func (r *runner) do(act Act) {
	if act.Kind == Launch {
		r.until(r.now()+discoveryWait, never)
	}
	if r.Err != nil {
		return
	}
	r.Acts = append(r.Acts, Done{r.now(), act})
	switch act.Kind {
	case KillSupervisor:
		r.world.KillSupervisor()
	case RestartSupervisor, Reconfigure:
		maps.Copy(r.overrides, act.Config)
		if !r.options.Unsupervised {
			r.Err = r.startSupervisor()
		}
	case UploadFence:
		inFiles := slices.DeleteFunc(slices.Clone(r.fence), func(z Zone) bool { return !z.InFile })
		r.fence, r.Err = slices.Concat(inFiles, act.Fence), r.world.Apply(act)
	case Launch:
		r.launchedAt, r.Err = r.now(), r.world.Apply(act)
		if !r.until(r.now()+liftOffLimit, func() bool { return r.Last().Airborne }) {
			r.Err = cmp.Or(r.Err, errors.New("the aircraft did not take off"))
		}
	default:
		r.Err = r.world.Apply(act)
	}
}

// until flies on until a condition holds, and reports whether it did by the deadline.
func (r *runner) until(deadline time.Duration, done func() bool) bool {
	for r.Err == nil && r.now() < deadline {
		var sample Sample
		if sample, r.Err = r.world.Advance(); r.Err != nil {
			break
		}
		r.Samples = AppendDoubling(r.Samples, sample)
		r.measureAGL(sample)
		if sample.Airborne {
			r.airborneAt = sample.At
			r.ClosestM = min(r.ClosestM, ClearanceM(r.fence, At(sample.Position, sample.HeightM)))
			r.HighestM = max(r.HighestM, sample.HeightM)
		}
		if done() {
			return true
		}
	}
	return false
}

func never() bool { return false }

func (r *runner) now() time.Duration { return r.Last().At }
func (r *runner) isDown() bool       { return r.airborneAt > 0 && !r.Last().Airborne && !r.Last().AtStop }
func (r *runner) isOver() bool       { return r.isDown() && r.now() > r.airborneAt+postLandingWait }

func (r *runner) deadline() time.Duration {
	return r.launchedAt + cmp.Or(r.Scenario.Limit, defaultLimit)
}

func (r *runner) expect(place string, c Check) { r.report(place, r.unmet(c, mark{})) }

// report records misses, and returns true if there were none. After an error it records nothing and
// returns false.
func (r *runner) report(place string, misses []unmet) bool {
	if r.Err != nil {
		return false
	}
	for _, m := range misses {
		if number, ok := m.got.(float64); ok {
			m.got = math.Round(number*100) / 100
		}
		r.Misses = append(r.Misses, fmt.Sprintf("%s (%.1f s): %s: got %v, wanted %v", place, r.now().Seconds(), m.what, m.got, m.wanted))
	}
	return len(misses) == 0
}
