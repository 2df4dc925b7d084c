package aircraft

import (
	"math"
	"slices"
)

// The values of RTL_TYPE.
const (
	px4HomeOrRally = iota
	px4LandingOrRally
	px4MissionPath
	px4Nearest
	px4ShorterMissionPath
	px4RallyOnly
)

func (p *px4) isReturning() bool { return p.mode == px4Return }

func (p *px4) rtlSteps() ([]step, float64) {
	stop, kind := Waypoint{p.stopPoint(), p.estimator.heightM}, p.params.choice("RTL_TYPE")
	switch {
	case len(p.mission) == 0 || kind != px4MissionPath && kind != px4ShorterMissionPath:
		return p.directReturn(stop, kind), 0
	case kind == px4MissionPath || p.landingSeq()-p.currentSeq() < p.currentSeq():
		item := p.joinsAt(0)
		steps := p.waypointSteps(item)
		if len(steps) > 0 {
			stop = steps[len(steps)-1].to
		}
		return endingAtFirstLanding(append(steps, p.missionLanding(item, stop.HeightM)...)), 0
	}
	passed := slices.Concat([]Waypoint{{HeightM: p.mission[0].HeightM}}, p.mission, p.spec.LandingSequence)
	item := p.joinsAt(-1)
	if item > len(p.mission) {
		item-- // DO_LAND_START has no position
	}
	var steps []step
	for _, w := range slices.Backward(passed[:min(item+1, len(passed))]) {
		steps = append(steps, step{kind: cruise, to: w})
	}
	over := Waypoint{p.home, passed[0].HeightM}
	return append(steps, step{kind: cruise, to: over}, step{kind: goTo, height: land, to: over}), 0
}

// joinsAt returns the item at which RTL joins the mission: the nearest, unless in Mission mode.
func (p *px4) joinsAt(offset int) (item int) {
	if p.mode == px4Mission {
		return max(p.nav.item+offset, 0)
	}
	here := Waypoint{p.estimator.position, p.estimator.heightM}
	steps, nearestM := p.waypointSteps(1), apartM(here, Waypoint{HeightM: p.mission[0].HeightM})
	if p.hasSequence() {
		steps = append(steps, p.sequenceSteps(0)...)
	}
	for _, s := range steps {
		if distanceM := apartM(here, s.to); distanceM < nearestM {
			item, nearestM = s.item, distanceM
		}
	}
	return item
}

// missionLanding is the landing sequence, or else a level leg to the mission's landing item.
func (p *px4) missionLanding(fromItem int, heightM float64) []step {
	if p.hasSequence() {
		return p.sequenceSteps(fromItem)
	}
	return landingSteps(Waypoint{p.landingPlace(), heightM})
}

// firstLanding is the item at which PX4 takes the mission's landing to start: a stop, if one lands.
func (p *px4) firstLanding() (item int) {
	for item = 1; item <= len(p.mission) && !p.stops[item-1].Lands; {
		item++
	}
	return item
}

// landingSeq is the number that the first landing has in the uploaded mission, where a stop's follows its waypoint.
func (p *px4) landingSeq() int {
	item := p.firstLanding()
	if item <= len(p.mission) {
		return p.seqOf(item) + 1
	}
	return p.seqOf(item)
}

// returnLanding is the landing that a direct return may choose.
func (p *px4) returnLanding(heightM float64) []step {
	if item := p.firstLanding(); item <= len(p.mission) {
		return landingSteps(Waypoint{p.mission[item-1].At, heightM})
	}
	return p.missionLanding(0, heightM)
}

func (p *px4) directReturn(stop Waypoint, kind int) []step {
	const nearerM, besideHomeM = 2, 10
	from := p.estimator.position
	site, bestM, byMission := Waypoint{p.home, p.homeM}, p.home.Sub(from).Len(), false
	if kind == px4LandingOrRally || kind == px4RallyOnly {
		bestM = math.Inf(1)
	}
	if (kind == px4LandingOrRally || kind == px4Nearest) && len(p.mission) > 0 {
		landing := p.returnLanding(0)
		if at := landing[len(landing)-1].to.At; at.Sub(from).Len()+nearerM < bestM {
			site, bestM, byMission = Waypoint{At: at}, at.Sub(from).Len(), true
		}
	}
	rally, distanceM := p.nearestRally(from, func(w Waypoint) bool { return kind == px4RallyOnly || w.At.Sub(p.home).Len() > besideHomeM })
	switch {
	case distanceM+nearerM < bestM:
		site, byMission = rally, false // PX4 treats the rally altitude as ground level
	case kind == px4RallyOnly:
		return []step{{kind: goTo, height: land, to: stop}}
	}

	heightM := p.params.get("RTL_RETURN_ALT")
	if d, cone := site.At.Sub(from).Len(), p.params.get("RTL_CONE_ANG"); cone > 0 && d < p.params.get("RTL_MIN_DIST") {
		heightM = min(heightM, d/math.Tan(cone/degPerRad))
	}
	over := Waypoint{site.At, max(site.HeightM+heightM, stop.HeightM)}
	var steps []step
	if over.HeightM >= stop.HeightM+0.8 {
		steps = []step{{kind: goTo, to: Waypoint{stop.At, over.HeightM}}}
	}
	switch {
	case byMission && p.mode == px4Mission && p.nav.item > len(p.mission)+1 && p.firstLanding() > len(p.mission):
		return p.missionLanding(p.nav.item, stop.HeightM)
	case byMission:
		return append(steps, p.returnLanding(over.HeightM)...)
	}
	return append(steps, p.arrival(over, site.HeightM)...)
}

// arrival is the leg to a destination and the way down.
func (p *px4) arrival(over Waypoint, siteM float64) []step {
	steps, delayS := []step{{kind: cruise, to: over}}, p.params.get("RTL_LAND_DELAY")
	if delayS < 0 {
		delayS = math.Inf(1)
	}
	if delayS > 0 || !p.spec.PX4v117 {
		if p.spec.Ground == nil {
			siteM = 0 // on level ground every site is at home's height
		}
		over.HeightM = min(over.HeightM, siteM+p.params.get("RTL_DESCEND_ALT"))
		steps = append(steps, step{kind: goTo, to: over, dwellS: delayS})
	}
	return append(steps, step{kind: goTo, height: land, to: over})
}
