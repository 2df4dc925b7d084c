package web

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/supervisor/browsertest"
)

type point = browsertest.Point

const hostileText = "]]></description><img src=x> & \x1b"

// twoFlights has a minute on the ground between them, and nine decisions within a second.
func twoFlights(t *testing.T) *browsertest.Tab {
	flight, area := NewFlight(markupName), delivery(t)
	for second := Number(0); second < 240; second++ {
		flying := second < 90 || second >= 150
		aircraft := Aircraft{Flying: flying, Fresh: true, Position: pointNorth(5 * float64(second)), HeightM: 120, FenceDistanceM: 300 - second}
		flight.Add(second, &aircraft, &Energy{LeftS: 900 - second, NeededS: second}, area)
	}
	for i := Number(0); i < 9; i++ {
		flight.Note(Event{T: 80 + i/10, Kind: "action", Action: "hold", Text: hostileText})
	}
	return open(t, file(t, flight.WriteHTML))
}

func TestMapsAndPlotsMoveByMouseTouchAndKeyboard(t *testing.T) {
	tab := twoFlights(t)
	for id, drawn := range map[string]string{"#map": ".track", "#energy": ".curve"} {
		at := tab.Middle(id)
		right := func(px float64) point { return point{X: at.X + px, Y: at.Y} }
		box := fmt.Sprintf(`document.querySelector("%s %s").getBBox()`, id, drawn)
		size := fmt.Sprintf(`(%s.%s)`, box, map[string]string{"#map": "height", "#energy": "width"}[id])
		fitted := tab.Eval(size)
		awaitZoom := func(factor float64) { tab.Await(fmt.Sprintf("Math.abs(%s / %v - %v) < 0.05", size, fitted, factor)) }
		requirePans := func(px float64, act func()) {
			before := tab.Eval(box + ".x")
			act()
			tab.Await(fmt.Sprintf("Math.abs(%s.x - %v - %v) < 1", box, before, px))
		}

		tab.Wheel(at, -240)
		awaitZoom(2)
		requirePans(40, func() { tab.Drag(at, right(40)) })
		requirePans(-60, func() { tab.Press("ArrowRight") })
		requirePans(50, func() { tab.Touch([]point{at}, []point{right(50)}) })
		tab.Press("+")
		awaitZoom(4)
		tab.Press("0")
		awaitZoom(1)
		tab.Touch([]point{right(-30), right(30)}, []point{right(-90), right(90)})
		awaitZoom(3)
		fit := tab.Middle(id + " ~ .controls button:last-child")
		tab.Drag(fit, fit)
		awaitZoom(1)
	}
}

func TestMapsAndPlotsGiveTheirValues(t *testing.T) {
	tab := twoFlights(t)
	at := tab.Middle("#energy")
	tab.Hover(at)
	tab.AwaitText("#energy ~ .reading", `^At 1:\d\d\nOn the ground`)
	tab.Hover(point{X: at.X + 150, Y: at.Y})
	tab.AwaitText("#energy ~ .reading", `^At 3:\d\d\nLeft, at worst: 7\d\d s\nNeeded to return, with reserve: 1\d\d s$`)

	tab.Eval(`byId("fence").focus()`)
	tab.Press("Shift+ArrowRight")
	tab.AwaitText("#fence ~ .reading", `^At 1:5\d`)

	at = tab.Middle("#map .no-land")
	tab.Touch([]point{at}, []point{at})
	tab.AwaitText("#map ~ .reading", `(?s)^At 3:00\nHeight: 120 m.*No landing: <img src=x>\n47\.008\d+, 8\.0`)
}

func TestAReportHidesNoDecisionAndDrawsNothingOnTheGround(t *testing.T) {
	tab := twoFlights(t)
	require.Equal(t, 2.0, tab.Eval(`document.querySelector("#height .curve").getAttribute("d").match(/M/g).length`))
	for _, screen := range []browsertest.Screen{browsertest.Phone, browsertest.Tablet} {
		tab.Resize(screen)
		for _, id := range []string{"#map", "#energy"} {
			require.Equal(t, 9.0, tab.Eval(fmt.Sprintf(`[...document.querySelectorAll("%s .decision")].map(e => e.getBoundingClientRect())
				.filter((a, _, all) => all.every(b => a === b || Math.abs(a.x - b.x) >= a.width || Math.abs(a.y - b.y) >= a.height)).length`, id)), id)
		}
	}
}

func TestThinningKeepsTheBreakBetweenFlights(t *testing.T) {
	flight, area := NewFlight("long"), delivery(t)
	for second := Number(0); second < 5*maxSamples; second++ {
		flight.Add(second, &Aircraft{Flying: second != 101, Fresh: true}, &Energy{}, area)
	}
	var ends []Number
	for _, sample := range flight.Samples {
		if sample.Ends {
			ends = append(ends, sample.T)
		}
	}
	require.Len(t, ends, 1)
	require.InDelta(t, 100, float64(ends[0]), 8)
}

func TestAReportExportsItsTrackAndEventsAsKML(t *testing.T) {
	tab := twoFlights(t)
	var kml struct {
		XMLName xml.Name `xml:"http://www.opengis.net/kml/2.2 kml"`
		Name    string   `xml:"Document>name"`
		Ground  string   `xml:"Document>Placemark>LineString>coordinates"`
		Aloft   []string `xml:"Document>Placemark>MultiGeometry>LineString>coordinates"`
		Events  []struct {
			Name string `xml:"name"`
			Text string `xml:"description"`
			At   string `xml:"Point>coordinates"`
		} `xml:"Document>Folder>Placemark"`
	}
	require.NoError(t, xml.Unmarshal(tab.Download("#kml", "*.kml"), &kml))
	require.Equal(t, markupName, kml.Name)
	require.Len(t, strings.Fields(kml.Ground), 180)
	require.Len(t, kml.Aloft, 2)
	require.True(t, strings.HasPrefix(kml.Aloft[0], "8,47,120 "), kml.Aloft[0])
	require.Len(t, kml.Events, 9)
	require.Equal(t, []string{"1:20 HOLD", "]]&#62;&#60;/description&#62;&#60;img src=x&#62; &#38; ?"}, []string{kml.Events[0].Name, kml.Events[0].Text})
	require.Regexp(t, `^8,47\.0035`, kml.Events[0].At)
}

func TestThePageNamesTheAircraftAndTheVersion(t *testing.T) {
	tab := open(t, livePage(State{Name: markupName, ProgramVersion: "v1.2.3"}, delivery(t)))
	tab.AwaitText("#aircraft b, footer", "^<img src=x>\nflightwarden v1.2.3$")
	require.Contains(t, tab.Eval("document.title"), markupName)
}
