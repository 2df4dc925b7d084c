package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/flightwarden/flightwarden/geofence/terrain"

	"github.com/paulmach/orb"
	"github.com/spf13/cobra"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/missions"
)

func inspectCommand() *cobra.Command {
	var format string
	var at []string
	var asJSON, all bool
	command := &cobra.Command{
		Use:     "inspect FILE",
		Short:   "Show what a mission, fence, zone, rally or terrain file holds",
		Example: "  flightwarden inspect survey.plan\n  flightwarden inspect field.kml --at 47.3977,8.5456",
		Args:    onePath("mission, fence, zone or rally file"),
		RunE: func(command *cobra.Command, args []string) error {
			if terrain.IsFile(args[0]) {
				return inspectTerrain(command.OutOrStdout(), args[0], at, asJSON)
			}
			found, err := missions.Inspect(args[0], format)
			if errors.Is(err, missions.ErrAmbiguous) {
				return fmt.Errorf("%w: say which with --format", err)
			}
			if err != nil {
				return err
			}
			report := inspection{Inspection: found, path: args[0], all: all}
			for _, text := range at {
				if err := report.measure(text); err != nil {
					return fmt.Errorf("--at %q: %w", text, err)
				}
			}
			show := report.printText
			if asJSON {
				show = report.printJSON
			}
			return asFailure(show(command.OutOrStdout()))
		},
	}
	flags := command.Flags()
	flags.StringVar(&format, "format", "", "read the file as `NAME`: "+strings.Join(missions.Formats(), ", "))
	flags.StringArrayVar(&at, "at", nil, "measure from `LAT,LON` to the nearest boundary, or give the ground's height there; may be repeated")
	flags.BoolVar(&all, "all", false, "list every zone and site, not only the first few")
	flags.BoolVar(&asJSON, "json", false, "print one JSON object")
	return command
}

type inspection struct {
	missions.Inspection
	path     string
	all      bool
	measured []measurement
}

type measurement struct {
	at orb.Point
	geofence.Clearance
}

func parsePoint(text string) (orb.Point, error) {
	latText, lonText, _ := strings.Cut(text, ",")
	lat, latErr := strconv.ParseFloat(strings.TrimSpace(latText), 64)
	lon, lonErr := strconv.ParseFloat(strings.TrimSpace(lonText), 64)
	if at := (orb.Point{lon, lat}); latErr == nil && lonErr == nil && geo.Valid(at) {
		return at, nil
	}
	return orb.Point{}, errors.New("expected a latitude, then a longitude, in decimal degrees, such as 47.3977,8.5456")
}

func (in *inspection) measure(text string) error {
	at, err := parsePoint(text)
	switch {
	case err != nil:
		return err
	case len(in.KeepIn)+len(in.KeepOut) == 0:
		return fmt.Errorf("%s has no boundary to measure to", in.path)
	}
	in.measured = append(in.measured, measurement{at, in.At(at)})
	return nil
}

func (in *inspection) printJSON(out io.Writer) error {
	var distancesM []float64
	for _, m := range in.measured {
		distancesM = append(distancesM, math.Round(m.Metres*1000)/1000)
	}
	return json.NewEncoder(out).Encode(struct {
		Format       string               `json:"format"`
		Waypoints    int                  `json:"waypoints"`
		Polygons     int                  `json:"polygons"`
		Circles      int                  `json:"circles"`
		ClosedLines  int                  `json:"closed_lines"`
		LandingSites int                  `json:"landing_sites"`
		Warnings     []string             `json:"warnings"`
		OpenLines    int                  `json:"open_lines"`
		Areas        []missions.Choosable `json:"areas"`
		DistancesM   []float64            `json:"distances_m,omitempty"`
	}{in.Format, in.Waypoints, in.Polygons, in.Circles, in.ClosedLines, len(in.Sites), append([]string{}, in.Warnings()...), in.OpenLines, append([]missions.Choosable{}, in.Choices...), distancesM})
}

func (in *inspection) printText(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	site, sites := "landing site", "Landing sites"
	if slices.Contains([]string{"geojson", "kml", "kmz"}, in.Format) { // in these formats a point need not be a landing site
		site, sites = "point", "Points (landing sites, if the config lists the file as such)"
	}
	var holds []string
	for _, c := range []struct {
		n    int
		noun string
	}{{in.Waypoints, "waypoint"}, {in.Polygons, "polygon"}, {in.Circles, "circle"}, {in.ClosedLines, "closed line"}, {in.OpenLines, "open line"}, {len(in.Sites), site}} {
		if c.n > 0 {
			holds = append(holds, counted(c.n, c.noun))
		}
	}
	if holds == nil {
		holds = []string{"no positions"}
	}
	fmt.Fprintf(w, "%s (%s): %s\n", in.path, in.Format, strings.Join(holds, ", "))

	keepIn, positive, negative := "Keep-in zones", "allowed", "NOT ALLOWED"
	if in.Unlabelled {
		keepIn = "Unlabelled zones (list the file under fence.keep_in, fence.keep_out or no_land)"
		positive, negative = "inside", "outside"
	}
	inspectSection(w, "Mission", true, in.missionFacts(), func(fact string) string { return fact })
	inspectSection(w, keepIn, in.all, in.KeepIn, zoneRow)
	inspectSection(w, "Keep-out zones", in.all, in.KeepOut, zoneRow)
	inspectSection(w, sites, in.all, in.Sites, func(s missions.Site) string { return s.Name + "\t" + latLon(s.Point) })
	in.printChoices(w)
	inspectSection(w, "Warnings", in.all, in.Warnings(), func(warning string) string { return warning })
	inspectSection(w, "Distances, at any height and date", true, in.measured, func(m measurement) string {
		side := negative
		if m.Metres > 0 {
			side = positive
		}
		return fmt.Sprintf("%s\t%s\t%.1f m from the edge of %s", latLon(m.at), side, math.Abs(m.Metres), m.Zone)
	})
	return w.Flush()
}

// printChoices lists the folders, types, names and ids that the config keys only and except can match.
func (in *inspection) printChoices(w io.Writer) {
	if len(in.Choices) < 2 && in.OpenLines == 0 {
		return
	}
	var groups, things []string
	sizes := map[string]int{}
	for _, c := range in.Choices {
		for kind, names := range [][]string{c.Folders, c.Types} {
			for _, name := range names {
				group := fmt.Sprintf("%s\t%q", [...]string{"folder", "type"}[kind], name)
				if sizes[group]++; sizes[group] == 1 {
					groups = append(groups, group)
				}
			}
		}
		var keys []string
		for _, key := range [][2]string{{"name", c.Name}, {"id", c.ID}} {
			if key[1] != "" {
				keys = append(keys, fmt.Sprintf("%s %q", key[0], key[1]))
			}
		}
		if c.IsLine {
			keys = append(keys, "a line")
		}
		if c.Hidden {
			keys = append(keys, "hidden")
		}
		things = append(things, c.Place+"\t"+strings.Join(keys, ", "))
	}
	inspectSection(w, "Groups to choose by, with only or except", in.all, groups, func(g string) string { return g + "\t" + counted(sizes[g], "area") })
	inspectSection(w, "Areas to choose by place, name or id, with only or except", in.all, things, func(thing string) string { return thing })
}

func (in *inspection) missionFacts() []string {
	if len(in.Mission) == 0 {
		return nil
	}
	facts := []string{fmt.Sprintf("items\t%d, %d with a position", len(in.Mission), in.Waypoints)}
	if geo.Valid(in.Home.Point) {
		facts = append(facts, fmt.Sprintf("home\t%s, %.0f m above sea level", latLon(in.Home.Point), in.Home.Height))
	}
	if in.Firmware != "" {
		facts = append(facts, "made for\t"+in.Firmware)
	}
	if in.SpeedMPS > 0 {
		facts = append(facts, fmt.Sprintf("speed\t%.3g m/s", in.SpeedMPS))
	}
	return facts
}

func inspectSection[T any](w io.Writer, title string, all bool, rows []T, text func(T) string) {
	const firstFew = 10
	if len(rows) > 0 {
		fmt.Fprintf(w, "\n%s\n", title)
	}
	for i, row := range rows {
		if i == firstFew && !all {
			fmt.Fprintf(w, "  and %d more (--all lists them)\n", len(rows)-i)
			return
		}
		fmt.Fprintf(w, "  %s\n", text(row))
	}
}

func zoneRow(z geofence.Zone) string {
	limit := func(l geofence.Limit) string {
		return fmt.Sprintf("%.0f m above %s", l.Metres, map[geofence.Datum]string{geofence.AboveGround: "ground", geofence.AboveSea: "sea level"}[l.Datum])
	}
	row := z.Name + "\t"
	switch floor, ceiling := z.Floor.Datum != geofence.Unlimited, z.Ceiling.Datum != geofence.Unlimited; {
	case floor && z.Floor.Datum == z.Ceiling.Datum:
		row += fmt.Sprintf("%.0f to %s", z.Floor.Metres, limit(z.Ceiling))
	case floor && ceiling:
		row += limit(z.Floor) + " to " + limit(z.Ceiling)
	case floor:
		row += "from " + limit(z.Floor)
	case ceiling:
		row += "up to " + limit(z.Ceiling)
	default:
		row += "at every height"
	}
	if radiusM := z.Shape.RadiusM(); radiusM > 0 {
		row += fmt.Sprintf(", radius %.0f m", radiusM)
	}
	for _, p := range z.Periods {
		row += ", " + p.String()
	}
	return row
}

func latLon(p orb.Point) string { return fmt.Sprintf("%.6f, %.6f", p.Lat(), p.Lon()) }

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

func onePath(what string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("%s takes one %s", command.Name(), what)
		}
		return nil
	}
}
