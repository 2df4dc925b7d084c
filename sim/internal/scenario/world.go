package scenario

import (
	"errors"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/supervisor"
)

// ErrCannotInject turns a flight into a reported skip. Wrap it with the reason.
var ErrCannotInject = errors.New("cannot inject")

// World is an aircraft, its GCS and a host for the supervisor. Fly calls Setup first and, if that
// succeeds, Close last.
type World interface {
	// Setup leaves the aircraft on the ground, ready to fly s.Spec(), and returns where it
	// stands. It should refuse now any of s.Acts() that it could not apply later.
	// From here on the world appends to the record's Up, Down, Texts and Events.
	Setup(s Scenario, record *Record) (home geo.Place, err error)
	// Advance lets about 50 ms pass, and returns the time since Setup and the true state.
	Advance() (Sample, error)
	// Apply does an act. Launch arms and starts the mission, and need not wait for lift-off.
	// KillSupervisor, RestartSupervisor and Reconfigure come as the two calls below.
	Apply(Act) error
	// StartSupervisor starts one in place of any that is running. The world chooses the link.
	StartSupervisor(config.Config) error
	// KillSupervisor stops it without warning.
	KillSupervisor()
	Close() error
}

// Record is all that happened in a flight, in order, on the world's clock.
type Record struct {
	Samples []Sample
	Acts    []Done // with each Launch, and a RestartSupervisor for the first start

	Up     []Passage          // from the supervisor
	Down   []Passage          // to the supervisor, as it received them
	Texts  []Text             // at the ground station, from anyone
	Events []supervisor.Event // with T on the world's clock

	// ClosestM is the smallest true distance to the fence that was active at the time. It is negative after
	// a breach.
	ClosestM float64
	HighestM float64
	// These are above the ground, and leave out take-off and final descent.
	LowestAGLM, HighestAGLM float64
}

// Sample is the true state at a time.
type Sample struct {
	At time.Duration
	aircraft.Truth
}

// Done is an act and its time.
type Done struct {
	At time.Duration
	Act
}

// Passage is a frame on the companion link. Passages are in the order of sending.
type Passage struct {
	wire.Frame
	SentAt, DeliveredAt time.Duration
	Lost                bool
	Altered             bool // the link's faults changed it or made it up
}

// AppendDoubling is append for a flight's long lists, which append itself would copy five times over.
func AppendDoubling[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list)+1)
	}
	return append(list, item)
}

// Text is a STATUSTEXT that the GCS received.
type Text struct {
	At time.Duration
	aircraft.Text
}

// Last returns the latest sample.
func (r *Record) Last() Sample {
	if len(r.Samples) == 0 {
		return Sample{}
	}
	return r.Samples[len(r.Samples)-1]
}
