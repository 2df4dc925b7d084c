package assess

import (
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

// The autopilot's first answer for a new place is often that it has yet to load it.
const destinationCheckPeriod = 3 * time.Second

// destinationWatch asks the autopilot how high the ground is where the mission lands. Below home an aircraft sinks
// at its landing speed, so a valley can take more energy than the whole way there.
type destinationWatch struct {
	ground  geo.Place // valid once it has answered
	askedAt time.Duration
}

func (w *destinationWatch) update(a *Assessor, now time.Duration) {
	at := a.flight.ground.flown.Destination
	isThere := func(p geo.Place) bool { return geo.Valid(p.Point) && geo.DistanceM(p.Point, at) < planner.OverheadM }
	if _, isKnown := a.Map.Elevation(at); !geo.Valid(at) || isKnown || isThere(w.ground) || !a.flight.ground.below.Known {
		return
	}
	if answer := a.vehicle.TerrainChecked.Value; isThere(answer) {
		w.ground = answer
	} else if now-w.askedAt >= destinationCheckPeriod {
		w.askedAt = now
		a.vehicle.CheckTerrain(at, 1)
	}
}
