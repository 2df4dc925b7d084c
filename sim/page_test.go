package sim

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
	"github.com/flightwarden/flightwarden/supervisor"
	"github.com/flightwarden/flightwarden/supervisor/browsertest"
)

// pagedWorld shows each step on the status page, at full speed.
type pagedWorld struct {
	flight.World
	page   supervisor.Page
	record *scenario.Record
	shown  int // of the record's events
}

func (w *pagedWorld) Setup(s scenario.Scenario, record *scenario.Record) (geo.Place, error) {
	w.record = record
	return w.World.Setup(s, record)
}

func (w *pagedWorld) Advance() (scenario.Sample, error) {
	sample, err := w.World.Advance()
	w.page.Show(w.Core(), nil, w.record.Events[w.shown:])
	w.shown = len(w.record.Events)
	return sample, err
}

// pageAfter flies a scenario on PX4, and opens the page as the last step leaves it.
func pageAfter(t *testing.T, text string) *browsertest.Tab {
	t.Parallel()
	file, err := scenario.Parse("page.yaml", []byte("version: 1\ntitle: page\nends_in_flight: true\nmission: {north: 3000, up: 30}\n"+text))
	require.NoError(t, err)
	world := new(pagedWorld)
	result := scenario.Fly(world, file.On(aircraft.PX4)[0], scenario.Options{})
	require.NoError(t, result.Err)
	require.Empty(t, result.Misses)

	// The server outlasts the tab, which would log a refused request.
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	t.Cleanup(stop)
	listener := listenForPage(t)
	running.Go(func() { world.page.Serve(ctx, listener) })
	running.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
			world.page.Show(world.Core(), nil, nil)
		}
	})
	return browsertest.Open(t, "http://"+listener.Addr().String())
}

const (
	keepOutAhead = "fence: [{keep_out: true, centre: {north: 500}, radius_m: 80}]\n"
	cruising     = "{when: {from_home_m: over 200}}"
	largest      = "#figures div:first-child"
)

func TestThePageIsGreenOnFreshData(t *testing.T) {
	tab := pageAfter(t, keepOutAhead+"steps: [{when: {north_m: over 343}, expect: {actions: []}}]")
	tab.AwaitText(".normal #headline", "^Flying the mission$")
	require.Equal(t, false, tab.Eval(`byId("distress").checkVisibility()`))
	tab.AwaitText(largest, `^Time until turning back.*\d:\d\d$`)
	tab.Resize(browsertest.Phone)
	tab.AwaitText("#map .zone-name", ".")
}

func TestThePageSaysWhichStreamHasStopped(t *testing.T) {
	for streams, want := range map[string]string{
		"BATTERY_STATUS, SYS_STATUS": "energy", "GPS_RAW_INT": "position", "ESTIMATOR_STATUS": "position", "VFR_HUD": "thrust",
	} {
		t.Run(streams, func(t *testing.T) {
			tab := pageAfter(t, fmt.Sprintf("steps: [%s, {do: {link: {drop: [%s]}}}, {after: 45s, expect: {actions: []}}]", cruising, streams))
			tab.AwaitText(".caution #reason", "no fresh data for "+want)
			tab.AwaitText("#guards tr:has(.no-data)", "(?i)^\\? NO DATA"+want)
		})
	}
	for stream, want := range map[string]string{"GLOBAL_POSITION_INT": "No position from the autopilot", "HEARTBEAT": "Autopilot link lost"} {
		t.Run(stream, func(t *testing.T) {
			tab := pageAfter(t, fmt.Sprintf("steps: [%s, {do: {link: {drop: [%s]}}}, {after: 4s, expect: {actions: []}}]", cruising, stream))
			tab.AwaitText(".blind #headline", want)
			tab.AwaitText("#guards tr:first-child", "NO DATA")
		})
	}
}

func TestThePageTurnsRedOnAOneWayLink(t *testing.T) {
	for action, wait := range map[string]string{"hold": "3s", "return": "6s"} {
		t.Run(action, func(t *testing.T) {
			cause := map[string]string{"hold": "fence", "return": "hold_failed"}[action]
			tab := pageAfter(t, fmt.Sprintf("%ssteps: [%s, {do: {ignore_commands: all}}, {when: {action: %s/%s}}, {after: %s}]", keepOutAhead, cruising, action, cause, wait))
			tab.AwaitText(".emergency #headline", "^Not obeying: flying the mission$")
			tab.AwaitText("#reason", "Told to "+action)
			tab.AwaitText(largest, "Take over$")
			tab.Resize(browsertest.Sideways)
			tab.Await(`byId("banner").offsetHeight < 90`)
		})
	}
}

func TestThePageCountsDownAHold(t *testing.T) {
	tab := pageAfter(t, keepOutAhead+"steps: [{when: {action: hold/fence}}, {after: 10s}]")
	tab.AwaitText(".caution #headline", "^Holding position$")
	tab.AwaitText(largest, `^Returning inunless you take over0:2\d$`)
}

func TestThePageCountsDownASilentGroundStation(t *testing.T) {
	tab := pageAfter(t, "steps: ["+cruising+", {do: ground_station_lost}, {after: 5s, expect: {actions: []}}]")
	tab.AwaitText(largest, `^Returning inunless the ground station is heard0:0\d$`)
	tab.AwaitText(".caution #reason", "ground station")
}

func TestThePageSaysThatThePilotHasTakenOver(t *testing.T) {
	tab := pageAfter(t, keepOutAhead+"steps: [{when: {action: hold/fence}}, {after: 8s, do: pilot_takes_over}, {after: 1s, do: {fly_sticks: {north: -5}}}, {after: 20s}]")
	tab.AwaitText(".caution #reason", "^Alerts only: the pilot is flying")
	tab.AwaitText("#headline", "^Pilot is flying$")
}

func TestThePageKeepsTheNameOfTheSiteBeingFlownTo(t *testing.T) {
	tab := pageAfter(t, "landing_zones: [{name: meadow, north: 1500, east: 150, radius_m: 10}]\n"+
		"steps: [{when: {north_m: over 1400}, do: {drain_to: 0.12}}, {when: {action: divert/home_out_of_reach}}, {after: 12s}]")
	tab.AwaitText(".emergency #headline", "^PAN-PAN · Diverting to meadow$")
	for _, screen := range []browsertest.Screen{browsertest.Phone, browsertest.Sideways} {
		tab.Resize(screen)
		tab.AwaitText("#map text", "meadow")
	}
}

const outOfEnergy = "{when: {north_m: over 1400}, do: {drain_to: 0.05}}, {when: {heard: {MAYDAY: some}}}"

func TestThePageGivesAMaydaysPosition(t *testing.T) {
	tab := pageAfter(t, "steps: ["+outOfEnergy+", {after: 5s}]")
	tab.AwaitText(".emergency #headline", "^MAYDAY · Landing now$")
	tab.AwaitText("#coordinates", `^\d+\.\d{6}, -?\d+\.\d{6}$`)
	tab.AwaitText("#guards", `Energy\d+.* s left`)

	const text = `document.querySelector("#events .action td:last-child")`
	tab.Eval("getSelection().selectAllChildren(" + text + "); state.events.push({t: state.t, kind: 'notice', text: 'newer'}); show()")
	require.Contains(t, tab.Eval("getSelection().toString()"), "LAND", "a selection outlasts a redraw")
}

func TestThePageShowsWhereTheAircraftLies(t *testing.T) {
	tab := pageAfter(t, "steps: ["+outOfEnergy+", {when: {state: landed}}, {after: 20s}]")
	tab.AwaitText(".emergency #headline", "^MAYDAY · Aircraft down$")
	tab.AwaitText("#bearing", `^1\.[45] km N of home$`)
	tab.AwaitText("#figures", `From home1\.[45] km`)
	tab.Eval(`byId("banner").style.display = "none"`) // a late state would change its height under the click
	tab.Eval(`addEventListener("copy", () => { window.copied = getSelection().toString() })`)
	button := tab.Middle("#copy")
	tab.Drag(button, button)
	require.Equal(t, tab.Text("#coordinates"), tab.Eval("window.copied"))
}

func TestThePageKeepsTheLastGoodPositionOfABlindLanding(t *testing.T) {
	tab := pageAfter(t, "steps: [{when: {north_m: over 600}, do: gps_lost}, {when: {heard: {MAYDAY: some}}}, {when: {state: landed}}, {after: 20s}, {do: {link: {cut: true}}}, {after: 9s}]")
	tab.AwaitText(".blind #headline", "^MAYDAY · Aircraft down$")
	tab.AwaitText("#whereabouts", `^Last good position, \d+:\d\d ago$`)
	tab.AwaitText("#bearing", `^6[0-2]\d m N of home$`)
}
