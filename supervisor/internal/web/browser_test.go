package web

import (
	"bytes"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/browsertest"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/preflight"
)

const markupName = "<img src=x>"

// requireShown is RequireInBrowser for a page with the map of delivery.
func requireShown(t *testing.T, page http.Handler, patterns ...string) {
	everyMap := []string{`class="no-land" d="M`, `class="no-land-name"[^>]*>` + html.EscapeString(markupName), ">No landing<", `class="contour" d="M`, `class="site base`}
	RequireInBrowser(t, page, append(patterns, everyMap...)...)
}

func open(t *testing.T, page http.Handler) *browsertest.Tab {
	server := httptest.NewServer(page)
	t.Cleanup(server.Close)
	return browsertest.Open(t, server.URL)
}

// RequireInBrowser loads a page in a browser. Its scripts must log no error, and must leave names as text.
func RequireInBrowser(t *testing.T, page http.Handler, patterns ...string) {
	require.NotContains(t, open(t, page).AwaitHTML(patterns...), "<img")
}

// delivery has a hill, a no-land area 900 m north, and a destination beyond.
func delivery(t *testing.T) *airspace.Map {
	return mapTo(north(1500), &missions.Contents{Terrain: hill{}, NoLand: []geofence.Zone{circle(t, markupName, 900, 200)}})
}

// file serves a report or a plan's page.
func file(t *testing.T, write func(io.Writer) error) http.Handler {
	var page bytes.Buffer
	require.NoError(t, write(&page))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "page.html", time.Time{}, bytes.NewReader(page.Bytes()))
	})
}

func pointNorth(metres float64) *Point { return new(Point(north(metres))) }

func toOpenGround() Course {
	return Course{
		Landing:     &Landing{Position: pointNorth(680), Points: []Point{*pointNorth(680)}, FlightS: 65},
		WithinReach: &Reach{Centre: *pointNorth(900), DistancesM: []Number{300, 400, 500, 400}},
	}
}

// livePage posts the state at each request, so that it is fresh however slowly the browser starts.
func livePage(state State, area *airspace.Map) http.Handler {
	state.Level, state.Guards, state.Tree = Normal, []Guard{}, []Node{}
	state.Aircraft = Aircraft{Fresh: true, Position: pointNorth(900)}
	state.Sites = append(state.Sites, Site{Name: "depot", Role: "destination", Position: *pointNorth(1500), Reach: Reachable, InUse: state.Route != nil && state.Route.Site == "depot"})
	var board Board
	var posting sync.Mutex
	page := newHandler(&board, true)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		posting.Lock()
		board.Post(time.Now(), state, area)
		posting.Unlock()
		page.ServeHTTP(w, r)
	})
}

func TestThePageDrawsAForcedLanding(t *testing.T) {
	requireShown(t, livePage(State{Action: "land", Course: toOpenGround()}, delivery(t)),
		`id="map".*class="within-reach".*class="forced".*class="touchdown".*>open ground<.*id="legend"`, "Ground in reach: 300 m to 500 m", "on open ground</small></dt><dd>1:05")
}

func TestThePageCountsDownAOneWayFlight(t *testing.T) {
	area := delivery(t)
	state := State{Action: "continue", Energy: Energy{NoTurnBack: true, NoReturn: &NoReturn{InS: 45, Base: markupName}}}
	state.Route = &Route{Site: "depot", Finishes: true, Points: []Point{*pointNorth(1500)}, Side: SideView(area, area.Source.Home, []geo.Place{area.Sites[1].Ground}, true)}
	requireShown(t, livePage(state, area), "<dd>Not needed", "Point of no return<small>then a return goes on to &lt;img.*?<dd>0:45",
		`id="map".*class="in-use".*id="legend"`, "destination, in use", `id="side-name">Rest of the mission<.*class="earth"`)
}

func TestThePageGivesNoTimeToLandAtASiteThatIsTooFar(t *testing.T) {
	state := State{Action: "return", Energy: Energy{LikelyS: 70}, Sites: []Site{{Name: "home", Role: "home", Position: *pointNorth(0), Reach: TooFar, InUse: true}}}
	state.Route = &Route{Site: "home", Role: "home", Points: []Point{*pointNorth(0)}, FlightS: 120}
	open(t, livePage(state, delivery(t))).AwaitText("#figures div:first-child", "^Energy left.*too little for home1:10$")
}

func TestTheReportDrawsAForcedLandingAsItWasChosen(t *testing.T) {
	flight, area := NewFlight("flight"), delivery(t)
	for second := range 90 {
		flight.Add(Number(second), &Aircraft{Flying: true, Fresh: true, Position: pointNorth(10 * float64(second)), HeightM: 120}, &Energy{}, area)
	}
	flight.Note(Event{T: 80, Kind: "action", Action: "land"})
	flight.Choose(Choice{T: 80, Action: "land", From: pointNorth(900), Course: toOpenGround()})
	flight.Choose(Choice{T: 85, Action: "land", From: pointNorth(800), Course: Course{Landing: &Landing{Over: markupName}}})
	requireShown(t, file(t, flight.WriteHTML),
		`id="emergency".*class="within-reach".*class="forced".*class="touchdown".*id="close-up".*class="forced".*class="touchdown".*id="emergency-legend"`,
		"1:20 · To open ground at 47.006", "1:25 · Straight down, in no-land area &lt;img", `class="summit"[^>]*>▲ 9\d m`, `id="height".*class="earth"`)
}

func TestAPlansPageDrawsItsDestinationAndWhereNoSiteIsInReach(t *testing.T) {
	stretch := preflight.Stretch{From: preflight.Moment{TimeS: 50}, To: preflight.Moment{TimeS: 100}}
	report := preflight.Report{Map: delivery(t), Plan: &preflight.Figures{TimeS: 150, OutOfReach: []preflight.Stretch{stretch}}}
	for timeS := 0.0; timeS <= 150; timeS += 50 {
		report.Trace = append(report.Trace, preflight.Progress{TimeS: timeS, Place: geo.Place{Point: north(10 * timeS)}})
	}
	requireShown(t, file(t, func(w io.Writer) error { return WritePlan(w, "plan", &report) }),
		">D</text>", ">destination</text>", `id="map".*class="out-of-reach" d="M[^L"]+L[^L"]+".*id="legend"`)
}
