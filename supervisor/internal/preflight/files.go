package preflight

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/missions"
)

const (
	// A detour, a diversion or a pilot's correction keeps this near to the plan and its ways home.
	besidePlanM = 500
	// With no plan, a flight is taken to stay this near to home.
	aroundHomeM = 5000
)

// surroundings is the ground that a flight may cross.
type surroundings struct {
	home    orb.Point // not valid if nothing says where the flight is
	corners []geo.Vec // of the plan, from home
	marginM float64
	reachM  float64 // from home, with the margin
}

func (ch *checker) surroundings(legs []leg) *surroundings {
	s := &surroundings{home: ch.home.Point, corners: []geo.Vec{{}}, marginM: aroundHomeM}
	if len(legs) > 0 {
		s.marginM = besidePlanM
	}
	for i := range legs {
		s.corners = append(s.corners, geo.Offset(s.home, legs[i].to.Point))
	}
	for _, corner := range s.corners {
		s.reachM = max(s.reachM, corner.Len()+s.marginM)
	}
	return s
}

// touches reports whether a circle comes near a leg, or near the way home from anywhere on one.
func (s *surroundings) touches(centre orb.Point, radiusM float64) bool {
	if !geo.Valid(s.home) {
		return true
	}
	if geo.DistanceM(s.home, centre) > s.reachM+radiusM {
		return false
	}
	at, from := geo.Offset(s.home, centre), geo.Vec{}
	for _, to := range s.corners {
		sides := [...]float64{from.Cross(at), to.Sub(from).Cross(at.Sub(from)), at.Cross(to)}
		within := slices.Min(sides[:]) > 0 || slices.Max(sides[:]) < 0
		if within || min(gapM(at, from, to), gapM(at, geo.Vec{}, to)) <= radiusM+s.marginM {
			return true
		}
		from = to
	}
	return false
}

// gapM returns the distance from a point to a straight leg.
func gapM(at, from, to geo.Vec) float64 {
	way := to.Sub(from)
	return at.Sub(from).Sub(way.Unit().Scale(min(max(at.Sub(from).Dot(way.Unit()), 0), way.Len()))).Len()
}

// checkFiles lists the zone files' findings that affect this flight, and counts the rest.
func (ch *checker) checkFiles(near *surroundings) {
	findings := ch.files.Findings
	if ch.plan() != nil {
		findings = append(slices.Clip(findings), ch.plan().Findings...)
	}
	var touching []missions.Finding
	elsewhere := 0
	for i := range findings {
		switch f := &findings[i]; {
		case f.Unless != geofence.Period{} && (ch.Date.IsZero() || f.Unless.Includes(ch.Date)):
		case f.IsPlaced() && !near.touches(f.Centre, f.ReachM):
			elsewhere++
		default:
			touching = append(touching, *f)
		}
	}
	verdicts := map[missions.Kind]Verdict{missions.Caution: Warn, missions.Exemption: Pass, missions.NotEnforced: Fail}
	for _, f := range missions.Merge(touching) {
		if f.Kind == missions.Exemption {
			f.Fix = ""
		}
		ch.add("files", verdicts[f.Kind], f.String(), f.Fix).at(f.Centre).Brief = f.Kind == missions.Exemption
	}
	if elsewhere > 0 {
		ch.add("files", Pass, fmt.Sprint("notes on zones that this flight does not come near, which flightwarden inspect lists: ", elsewhere), "")
	}
	if geo.Valid(near.home) {
		ch.checkSwapped(near)
		ch.checkDatums(near)
		ch.checkTimedZones(near)
		ch.checkBuriedZones(near)
	}
}

// checkSwapped finds a zone that would bear on this flight if its latitudes and longitudes changed places.
func (ch *checker) checkSwapped(near *surroundings) {
	const farM, stretch = 100e3, 3 // a degree of longitude may be a third of one of latitude
	swapped := orb.Point{near.home.Lat(), near.home.Lon()}
	if !geo.Valid(swapped) || geo.DistanceM(swapped, near.home) < farM+stretch*near.reachM {
		return
	}
	for _, zones := range [][]geofence.Zone{ch.files.KeepIn, ch.files.KeepOut, ch.files.NoLand} {
		isFar := func(z *geofence.Zone) bool { return z.Shape.DistanceM(near.home) < -farM }
		for i := range zones {
			z := &zones[i]
			// The file reader repairs a swapped outlier in a large set by adding a corrected copy with the same name.
			if z.Shape.DistanceM(swapped) < -stretch*near.reachM || !isFar(z) ||
				slices.ContainsFunc(zones, func(other geofence.Zone) bool { return other.Name == z.Name && !isFar(&other) }) {
				continue
			}
			ch.add("files", Fail, fmt.Sprintf("%s is %.0f km away, but would be here with latitude and longitude swapped", z.Name, -z.Shape.DistanceM(near.home)/1000),
				"write longitude first in GeoJSON and KML, or name the zone under except")
			return
		}
	}
}

// checkDatums finds an AMSL limit that cannot be checked because the height of home is unknown.
func (ch *checker) checkDatums(near *surroundings) {
	if !ch.homeIsGuessed {
		return
	}
	for _, z := range slices.Concat(ch.files.KeepIn, ch.files.KeepOut) {
		if (z.Floor.Datum == geofence.AboveSea || z.Ceiling.Datum == geofence.AboveSea) && math.Max(-z.Shape.DistanceM(near.home), 0) < near.reachM {
			ch.add("plan", Fail, z.Name+" has a limit above sea level, and the plan has no home to measure it from", "set the home position and save the plan again")
			return
		}
	}
}

// checkTimedZones names a zone near the flight that is about to begin or end.
func (ch *checker) checkTimedZones(near *surroundings) {
	const notice = 24 * time.Hour
	now := ch.airspace.Source.Date
	for i := range ch.files.KeepOut {
		z := &ch.files.KeepOut[i]
		for _, period := range z.Periods {
			isSoon := func(t time.Time) bool { return t.After(now) && t.Sub(now) < notice }
			switch {
			case !now.IsZero() && !isSoon(period.From) && !isSoon(period.Until), z.Shape.DistanceM(near.home) < -near.reachM:
				continue
			case now.IsZero():
				ch.add("fence", Warn, "the date is not known from GNSS, so "+z.Name+" applies whatever its dates", "wait for a fix, and set no date from the ground station")
			default:
				ch.add("fence", Warn, fmt.Sprintf("%s applies %v", z.Name, period), "check again if the flight will end after it begins")
			}
			return
		}
	}
}

// checkBuriedZones finds a keep-out near home whose AMSL top is below ground, as happens when AGL was meant.
func (ch *checker) checkBuriedZones(near *surroundings) {
	for i := range ch.files.KeepOut {
		z := &ch.files.KeepOut[i]
		if z.Ceiling.Datum != geofence.AboveSea || geo.AMSL(z.Ceiling.Metres) > ch.home.Height {
			continue
		}
		text := fmt.Sprintf("%s ends %.0f m above sea level, which is below home, so it closes nothing", z.Name, z.Ceiling.Metres)
		switch distanceM := z.Shape.DistanceM(near.home); {
		case distanceM > 0:
			ch.add("files", Fail, text, "correct its top, which may be meant above ground, or name it under except")
			return
		case distanceM > -near.reachM:
			ch.add("files", Warn, text, "see that it lies in a valley, and that its top is not meant above ground")
			return
		}
	}
}
