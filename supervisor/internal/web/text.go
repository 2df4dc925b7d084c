package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"net/url"
	"strings"
	"text/tabwriter"
	"unicode"
)

const (
	maxResponseBytes = 8 << 20
	eventsInText     = 8
)

// Fetch returns the state of the daemon that listens on an address.
func Fetch(ctx context.Context, address string) (state State, err error) {
	ctx, cancel := context.WithTimeout(ctx, clientPatience)
	defer cancel()
	response, err := get(ctx, address, "api/state")
	if errors.As(err, new(*url.Error)) { // the address is malformed
		return state, err
	} else if err != nil {
		return state, fmt.Errorf("no daemon answers on %s: %w", address, err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return state, fmt.Errorf("%s has no state to give: HTTP status %d", address, response.StatusCode)
	}
	if json.NewDecoder(io.LimitReader(response.Body, maxResponseBytes)).Decode(&state) != nil || state.Version != Version {
		return state, fmt.Errorf("%s does not answer with a flightwarden state of version %d", address, Version)
	}
	return state, nil
}

// FetchSnapshot returns what the daemon that listens on an address last posted.
func FetchSnapshot(ctx context.Context, address string) ([]byte, error) {
	response, err := get(ctx, address, snapshotPath)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s has no survey: HTTP status %d", address, response.StatusCode)
	}
	return io.ReadAll(io.LimitReader(response.Body, maxResponseBytes))
}

// get uses no proxy and follows no redirect.
func get(ctx context.Context, address, path string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, URL(address)+path, nil)
	if err != nil {
		return nil, err
	}
	return (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
}

// URL returns where this computer finds the page that listens on an address.
func URL(address string) string {
	if host, port, err := net.SplitHostPort(address); err == nil && (host == "" || net.ParseIP(host).IsUnspecified()) {
		address = net.JoinHostPort("127.0.0.1", port)
	}
	return "http://" + address + "/"
}

// WriteText writes the state for a terminal.
func (s *State) WriteText(out io.Writer) error {
	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		for i, cell := range cells {
			cells[i] = Printable(cell)
		}
		fmt.Fprintln(columns, strings.Join(cells, "\t"))
	}
	if s.AgeS > stuckAfterS {
		row(fmt.Sprintf("STALE: all of this is %.0f s old", s.AgeS))
	}
	row(strings.ToUpper(s.Headline))
	row(s.Reason)
	for _, warning := range s.Warnings {
		row("Warning: " + warning)
	}
	row()
	if s.Name != "" {
		row("Name", s.Name)
	}
	if s.ProgramVersion != "" {
		row("Version", s.ProgramVersion)
	}
	row("Authority", s.Authority)
	if s.Distress != nil {
		row(s.Distress.Call, s.Distress.String())
	}
	if a := &s.Aircraft; a.Autopilot != "" {
		armed := map[bool]string{true: "armed", false: "disarmed"}[a.Armed]
		row("Aircraft", fmt.Sprintf("%s, system %d, %s in %s mode", a.Autopilot, a.SystemID, armed, a.Mode))
		row("Height", a.HeightM.in("m"))
		row("From home", a.HomeDistanceM.in("m"))
		row("Battery", s.Energy.BatteryPct.in("%"))
		s.writeCourse(row)
	}
	row()
	row("Guard", "State", "Margin", "Reading")
	for _, guard := range s.Guards {
		row(guard.Name, guard.State, guard.Margin.in(guard.Unit), guard.Text)
	}
	for i, site := range s.Sites {
		if i == 0 {
			row()
			row("Site", "Reach", "Flight", "Role")
		}
		if site.InUse {
			site.Role += ", in use"
		}
		row(site.Name, strings.ReplaceAll(site.Reach, "_", " "), site.FlightS.in("s"), site.Role)
	}
	if len(s.Settings) > 0 {
		s.writeSettings(row)
	}
	for i, event := range s.Events[max(len(s.Events)-eventsInText, 0):] {
		if i == 0 {
			row()
		}
		row((s.T + s.AgeS - event.T).in("s ago"), event.Kind, event.Text)
	}
	return columns.Flush()
}

// writeCourse says how long the flight may go on, and where it can end.
func (s *State) writeCourse(row func(cells ...string)) {
	if s.Next != nil {
		row("Next", fmt.Sprintf("%s in %s", s.Next.Action, s.Next.InS.in("s")))
	}
	if s.NoLandBelow != "" {
		row("Above", "no-land area "+s.NoLandBelow)
	}
	switch {
	case s.Landing != nil, s.Disobeyed:
	case s.Route != nil && (s.Action == "return" || s.Action == "divert"):
		row("Way down", fmt.Sprintf("%s to land at %s", s.Route.FlightS.in("s"), s.Route.Site))
	case s.Energy.NoTurnBack:
		row("Turning back", "not needed, flying on like this")
	default:
		row("Turning back in", s.Energy.TurnBackS.in("s"))
	}
	switch point := s.Energy.NoReturn; {
	case point == nil:
	case point.Passed:
		row("Point of no return", "passed: a return goes on to "+point.Base)
	default:
		row("Point of no return", fmt.Sprintf("in %s, then a return goes on to %s", point.InS.in("s"), point.Base))
	}
	if s.WithinReach != nil {
		row("Within reach", s.WithinReach.String())
	}
	if down := s.Landing; down != nil && down.Position != nil && !s.Disobeyed {
		row("Touchdown", fmt.Sprintf("%.5f,%.5f in %s", down.Position[1], down.Position[0], down.FlightS.in("s")))
	}
}

func (n Number) in(unit string) string {
	if !n.Known() {
		return "-"
	}
	return fmt.Sprintf("%d %s", int64(math.Round(float64(n))), unit) // an integer has no -0
}

// Printable replaces control characters, which a terminal might interpret.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return '?'
	}, text)
}
