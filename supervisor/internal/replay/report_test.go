package replay

import (
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

func TestAReportKeepsEachCourseAsItWasWhenChosen(t *testing.T) {
	for voice, want := range map[alert.Voice]string{
		alert.Doing: "let the mission finish, then fly to open ground, then land",
		alert.Would: "let the mission finish, then fly to open ground",
	} {
		r, view := newReporter("flight"), &core.View{Voice: voice}
		s := &view.Situation
		s.Map, s.Motion.Point, s.Finishes = new(airspace.Map), orb.Point{8, 47}, true
		s.Flying, s.StatusFresh, s.PositionFresh, s.FenceLoaded, s.Inside = true, true, true, true, true
		s.Forced.Points = []geo.Place{{Point: orb.Point{8, 47.001}}}
		for second, action := range []cause.Action{cause.Return, cause.Return, cause.Land, cause.Land, cause.Land} {
			view.Intent.Action, s.Reach[0], s.Landing = action, 900-100*float64(second), second == 4
			r.note(core.Event{Kind: core.KindAction, Action: action.String()})
			r.followCourse(web.Number(second), view)
		}
		require.Equal(t, want, r.story())
		require.Equal(t, []web.Number{2, 700}, []web.Number{r.Choices[1].T, r.Choices[1].WithinReach.DistancesM[0]})
	}
}
