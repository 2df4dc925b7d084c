package logbook

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/debrief"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// WriteJSON writes a line for each log, flight and aircraft, and last the summary.
func (b *Book) WriteJSON(out io.Writer) (err error) {
	type kind struct {
		Kind string `json:"kind"`
	}
	buffered := bufio.NewWriter(out)
	encoder := json.NewEncoder(buffered)
	put := func(line any) { err = cmp.Or(err, encoder.Encode(line)) }
	for _, log := range b.Logs {
		put(struct {
			kind
			Log
		}{kind{"log"}, log})
	}
	for _, f := range b.Flights {
		put(struct {
			kind
			*Flight
		}{kind{"flight"}, f})
	}
	for _, a := range b.Aircraft {
		put(struct {
			kind
			*Aircraft
		}{kind{"aircraft"}, a})
	}
	put(struct {
		kind
		Summary
	}{kind{"summary"}, b.Summary})
	return cmp.Or(err, buffered.Flush())
}

// WriteHTML writes the review as one page that loads nothing.
func (b *Book) WriteHTML(out io.Writer) error {
	reasons := map[string]string{}
	for c := range cause.Count {
		reasons[c.String()] = c.Reason()
	}
	return web.WriteLogbook(out, map[string]any{
		"headline": b.Headline(), "logs": b.Logs, "flights": b.Flights, "aircraft": b.Aircraft, "summary": b.Summary,
		"topics": debrief.Topics, "reasons": reasons,
	})
}

// columns follow log, flight and note.
var columns = []struct {
	name string
	cell func(*Flight) string
}{
	{"aircraft", func(f *Flight) string { return textCell(f.Aircraft) }},
	{"date", func(f *Flight) string { return dateCell(f.Date) }},
	{"take_off_t", func(f *Flight) string { return numberCell(f.TakeOffT) }},
	{"airborne_s", func(f *Flight) string { return numberCell(f.AirborneS) }},
	{"farthest_m", func(f *Flight) string { return numberCell(f.FarthestM) }},
	{"highest_m", func(f *Flight) string { return numberCell(f.HighestM) }},
	{"energy_margin_s", func(f *Flight) string { return numberCell(f.EnergyMarginS) }},
	{"fence_m", func(f *Flight) string { return numberCell(f.FenceM) }},
	{"ground_m", func(f *Flight) string { return numberCell(f.GroundM) }},
	{"worst_action", func(f *Flight) string { return worstOf(f).Action }},
	{"worst_cause", func(f *Flight) string { return worstOf(f).Cause }},
	{"worst_t", func(f *Flight) string { return numberCell(worstOf(f).T) }},
	{"actions", func(f *Flight) string { return wouldHave(f.Actions, math.MaxInt) }},
	{"modes", func(f *Flight) string { return reallyDid(f, math.MaxInt) }},
	{"failsafes", func(f *Flight) string { return strconv.Itoa(len(f.Failsafes)) }},
	{"failsafe_t", func(f *Flight) string { return numberCell(firstFailsafe(f).T) }},
	{"failsafe_text", func(f *Flight) string { return textCell(firstFailsafe(f).Text) }},
	{"failsafe_lead_s", func(f *Flight) string { return numberCell(firstFailsafe(f).LeadS) }},
	{"not_judged", func(f *Flight) string { return strings.Join(f.NotJudged, " ") }},
	{"partly_judged", func(f *Flight) string { return strings.Join(f.PartlyJudged, " ") }},
	{"drawn_mah", func(f *Flight) string { return numberCell(f.Battery.DrawnMAh) }},
	{"usable_mah", func(f *Flight) string { return numberCell(f.Battery.UsableMAh) }},
	{"hover_w", func(f *Flight) string { return numberCell(f.Battery.HoverW) }},
	{"endurance_s", func(f *Flight) string { return numberCell(f.Battery.EnduranceS) }},
	{"cell_resistance_mohm", func(f *Flight) string { return numberCell(f.Battery.CellResistanceMOhm) }},
	{"compared_actions", comparedCell},
	{"ends_in_air", func(f *Flight) string { return strconv.FormatBool(f.EndsInAir) }},
	{"old_firmware", func(f *Flight) string { return strconv.FormatBool(f.OldFirmware) }},
	{"fence_is_ceiling", func(f *Flight) string { return strconv.FormatBool(f.FenceIsCeiling) }},
}

// WriteCSV writes a row for each flight, and one for each log that has none.
func (b *Book) WriteCSV(out io.Writer) error {
	rows := [][]string{{"log", "flight", "note"}}
	for _, column := range columns {
		rows[0] = append(rows[0], column.name)
	}
	flights := b.Flights
	for _, log := range b.Logs {
		note := textCell(log.Note)
		if log.Error != "" {
			note = textCell("could not be read: " + log.Error)
		}
		if log.Flights == 0 {
			rows = append(rows, append([]string{textCell(log.Path), "", note}, make([]string, len(columns))...))
		}
		for ; len(flights) > 0 && flights[0].Log == log.Path; flights = flights[1:] {
			notes := strings.Join(slices.Concat(flights[0].Notes, []string{log.Note}), "; ")
			row := []string{textCell(log.Path), strconv.Itoa(flights[0].Number), textCell(strings.TrimSuffix(notes, "; "))}
			for _, column := range columns {
				row = append(row, column.cell(flights[0]))
			}
			rows = append(rows, row)
		}
	}
	return csv.NewWriter(out).WriteAll(rows)
}

// textCell keeps a spreadsheet from running a log's text as a formula. In some locales it splits cells at a
// semicolon, so what follows one is guarded too.
func textCell(text string) string {
	parts := strings.Split(web.Printable(text), ";")
	for i, part := range parts {
		start := strings.TrimLeftFunc(part, func(r rune) bool { return unicode.IsSpace(r) || r == '"' })
		if strings.IndexAny(start, "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

func numberCell(x web.Number) string {
	if !x.Known() {
		return ""
	}
	return strconv.FormatFloat(math.Round(10*float64(x))/10+0, 'f', -1, 64) // never -0
}

func dateCell(date time.Time) string {
	if date.IsZero() {
		return ""
	}
	return date.Format(time.RFC3339)
}

func comparedCell(f *Flight) string {
	if !f.Differs {
		return ""
	}
	return cmp.Or(wouldHave(f.Compared, math.MaxInt), "no action")
}

func worstOf(f *Flight) debrief.Action {
	return *cmp.Or(f.Worst(), &debrief.Action{T: debrief.Unknown})
}

func firstFailsafe(f *Flight) debrief.Failsafe {
	if len(f.Failsafes) == 0 {
		return debrief.Failsafe{T: debrief.Unknown, LeadS: debrief.Unknown}
	}
	return f.Failsafes[0]
}
