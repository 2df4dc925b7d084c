package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

var home = orb.Point{8, 47}

func ask(h http.Handler, method, host, path string) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequest(method, path, nil), httptest.NewRecorder()
	request.Host = host
	h.ServeHTTP(answer, request)
	return answer
}

func TestOnLoopbackItAnswersOnlyToLocalNamesAndOnlyReads(t *testing.T) {
	var board Board
	local, open := newHandler(&board, true), newHandler(&board, false)
	for _, host := range []string{"localhost", "LocalHost:9000", "127.0.0.1:8191", "[::1]:8191"} {
		answer := ask(local, "GET", host, "/")
		require.Equal(t, http.StatusOK, answer.Code, host)
		require.Contains(t, answer.Header().Get("Content-Security-Policy"), "default-src 'none'")
	}
	for _, host := range []string{"rebound.example:8191", "localhost.example", "127.0.0.1.example", ""} {
		require.Equal(t, http.StatusMisdirectedRequest, ask(local, "GET", host, "/api/state").Code, host)
	}
	require.Equal(t, http.StatusOK, ask(open, "GET", "companion.example", "/").Code)
	require.Equal(t, http.StatusMethodNotAllowed, ask(local, "POST", "localhost", "/api/state").Code)
	require.Equal(t, http.StatusNotFound, ask(local, "GET", "localhost", "/report.html").Code)
}

func TestHealthAndMetricsFailWhenTicksOrTelemetryStop(t *testing.T) {
	var board Board
	h := newHandler(&board, true)
	require.Equal(t, http.StatusServiceUnavailable, ask(h, "GET", "localhost", "/healthz").Code)
	for _, c := range []struct {
		age      time.Duration
		aircraft Aircraft
		says     string
	}{
		{0, Aircraft{Fresh: true}, "ok"},
		{3 * time.Second, Aircraft{Fresh: true}, "has not ticked"},
		{0, Aircraft{HeartbeatAgeS: 4}, "telemetry is stale"},
		{0, Aircraft{HeartbeatAgeS: Number(math.NaN())}, "no autopilot"},
	} {
		board.Post(time.Now().Add(-c.age), State{Action: "hold", Aircraft: c.aircraft, Energy: Energy{LeftS: 90, NeededS: Number(math.NaN())}}, nil)
		health, metrics, healthy := ask(h, "GET", "localhost", "/healthz"), ask(h, "GET", "localhost", "/metrics").Body.String(), c.says == "ok"
		require.Contains(t, health.Body.String(), c.says)
		require.Equal(t, healthy, health.Code == http.StatusOK)
		require.Contains(t, metrics, fmt.Sprintf("\nflightwarden_healthy %v\n", oneIf(healthy)))
		require.Contains(t, metrics, `flightwarden_action{action="hold"} 1`)
		require.Equal(t, healthy, bytes.Contains([]byte(metrics), []byte("energy_left_seconds 90")))
		require.NotContains(t, metrics, "energy_needed", "it is unknown")
	}
}

func TestSnapshotsAreRareUntilSomeoneAsks(t *testing.T) {
	var board Board
	h, now := newHandler(&board, true), time.Now()
	postsInTenSeconds := func(asking bool) (posts int) {
		for range 200 {
			if now = now.Add(50 * time.Millisecond); asking {
				ask(h, "GET", "localhost", "/api/state")
			}
			if board.IsDue(now) {
				board.Post(now, State{}, nil)
				posts++
			}
		}
		return posts
	}
	require.Equal(t, 10, postsInTenSeconds(false))
	require.InDelta(t, 40, postsInTenSeconds(true), 1)
	require.Less(t, postsInTenSeconds(false), 18)
}

func circling(second int) *Point {
	north, east := math.Sincos(float64(second) / 20)
	return new(Point(geo.Move(home, geo.Vec{East: east, North: north}.Scale(200+float64(second)/50))))
}

func TestTheBoardStaysSmallAndKeepsDecisions(t *testing.T) {
	var board Board
	board.Note(Event{Kind: "action"})
	for second := range 3000 {
		board.Note(Event{Kind: "autopilot"})
		board.Post(time.Now(), State{Aircraft: Aircraft{Armed: true, Position: circling(second)}}, nil)
	}
	latest, _ := board.read()
	require.Len(t, latest.Events, 1+maxEventsOfAKind)
	require.Equal(t, "action", latest.Events[0].Kind)
	require.LessOrEqual(t, len(latest.Track), maxTrackPoints)
	require.Equal(t, []Point{*circling(0), *circling(2999)}, []Point{latest.Track[0], latest.Track[len(latest.Track)-1]})
}

func TestALongReportIsSmallAndKeepsItsCloseCalls(t *testing.T) {
	flight := NewFlight("long.tlog")
	for second := range 10 * 3600 {
		aircraft, energy := Aircraft{Flying: true, Fresh: true, Position: circling(second), FenceDistanceM: 80}, Energy{LeftS: 600, NeededS: 100}
		if second == 12345 {
			aircraft.FenceDistanceM, energy.NeededS = -3.25, 612.5
		}
		flight.Add(Number(second), &aircraft, &energy, nil)
		flight.Note(Event{T: Number(second), Kind: "alert", Text: "MAYDAY"})
	}
	var page bytes.Buffer
	require.NoError(t, flight.WriteHTML(&page))
	require.Less(t, page.Len(), 300_000)
	require.Contains(t, page.String(), `"needed_s":612.5,"fence_m":-3.25`)
	require.Contains(t, page.String(), "Only the first 200 of 36000 alert events")
}

func TestTheMapHasOnlyTheNearestZones(t *testing.T) {
	var files missions.Contents
	for i := range 2500 {
		shape, err := geofence.Circle(geo.Move(home, geo.Vec{East: float64(i%50*400 + 300), North: float64(i / 50 * 150)}), 60)
		require.NoError(t, err)
		files.KeepOut = append(files.KeepOut, geofence.Zone{Name: fmt.Sprint(i), Shape: shape})
	}
	m := liveMap(airspace.Build(new(config.Default()), &files, airspace.Source{Near: home}))
	require.Len(t, m.Zones, maxMapZones)
	require.Equal(t, "0", m.Zones[0].Name)
	require.InDelta(t, 30, m.Omitted, 29, "a quarter circle of 5 km holds about 330")
	text, err := json.Marshal(m)
	require.NoError(t, err)
	require.Less(t, len(text), 300_000)
}

func TestUnknownNumbersSurviveJSON(t *testing.T) {
	text, err := json.Marshal([]Number{1.239, Number(math.NaN()), Number(math.Inf(-1))})
	require.NoError(t, err)
	require.Equal(t, "[1.24,null,null]", string(text))
	var back []Number
	require.NoError(t, json.Unmarshal(text, &back))
	require.Equal(t, []bool{true, false}, []bool{back[0].Known(), back[1].Known()})
}
