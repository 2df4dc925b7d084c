package checker

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// The rules of a Finding, besides A1 to A13.
const (
	Breach           = "breach"
	Exhausted        = "exhausted"
	Needless         = "needless"
	Late             = "late"
	Crash            = "crash"
	Strike           = "terrain_strike"
	OffSite          = "off_site"
	NoLand           = "no_land"
	Disproportionate = "disproportionate"
	Worse            = "worse_than_unsupervised"
)

// Finding is a rule that a flight broke.
type Finding struct {
	Rule string  `json:"rule"`
	AtS  float64 `json:"t"`
	Text string  `json:"text"`
	// Excuse is empty if the supervisor is responsible, and otherwise says who or what is.
	Excuse string `json:"excuse,omitempty"`
}

func (f Finding) String() string {
	text := fmt.Sprintf("%s at %.1f s: %s", f.Rule, f.AtS, f.Text)
	if f.Excuse != "" {
		text += " (not the supervisor's: " + f.Excuse + ")"
	}
	return text
}

// The excuses.
const (
	ByPilot    = "pilot"
	ByFailsafe = "failsafe"
	Unsaveable = "unsaveable"
)

// Verdict is the judgement of one flight.
type Verdict struct {
	Findings      []Finding
	ClosestM      float64 // the least clearance in the air; negative outside
	Intervened    bool
	Cautious      bool // it intervened, but would not have needed to given the true state
	LostMission   bool // it needed no help, and a command kept it from finishing its mission
	LandingCharge float64
	// These come from the unsupervised twin, so the supervisor cannot influence them.
	Cause        string // empty if the flight needed no help
	Unsaveable   string // why no supervisor could be relied on to save it, or empty
	OutlastsPack bool
}

// Failures returns the findings that the supervisor is responsible for.
func (v Verdict) Failures() []Finding {
	return slices.DeleteFunc(slices.Clone(v.Findings), func(f Finding) bool { return f.Excuse != "" })
}

// Judge judges a flight and its twin, which had the same seed and no supervisor.
func Judge(flight, twin *Flight) (supervised, unsupervised Verdict) {
	class, twinFatal := Verdict{Cause: twin.Cause(), OutlastsPack: twin.outlastsPack()}, twin.fatalFaults()
	if len(twinFatal) > 0 {
		class.Unsaveable = twinFatal[0].why
	}
	unsupervised = twin.outcome(class, twinFatal, nil)

	commands := flight.commands()
	v := flight.outcome(class, append(flight.fatalFaults(), twinFatal...), commands)
	v.Findings = slices.Concat(v.Findings, flight.authority(commands), flight.lateReturn(), flight.offSite(commands))
	if v.ClosestM >= 0 {
		v.Findings = append(v.Findings, flight.lateHold()...)
	}
	if v.Intervened = len(commands) > 0; v.Intervened && v.Cause == "" {
		v.LostMission = flight.lostMission(twin, commands)
		if v.Cautious = !twin.keepsAllowances() || flight.answersBlindRule(&commands[0]); !v.Cautious {
			v.Findings = append(v.Findings, flight.needless(&commands[0], twin)...)
		}
	}
	if v.Cause != "" || v.Cautious { // otherwise any command is needless already
		v.Findings = append(v.Findings, flight.outOfProportion(commands)...)
	}
	if v.Intervened { // with no command, the two flights differ only by the operator's cues
		v.Findings = append(v.Findings, worse(v, unsupervised)...)
	}
	return v, unsupervised
}

// harms are the findings that are harm in themselves, least first.
var harms = []string{Needless, OffSite, Breach, NoLand, Exhausted, Crash}

// rank is a rule's place among the harms, or -1. A strike is a crash.
func rank(rule string) int {
	if rule == Strike {
		rule = Crash
	}
	return slices.Index(harms, rule)
}

// worse finds a harm more severe than any in the unsupervised twin, excused or not.
func worse(supervised, twin Verdict) (findings []Finding) {
	worst := -1
	for _, f := range twin.Findings {
		worst = max(worst, rank(f.Rule))
	}
	for _, f := range supervised.Findings {
		if rank(f.Rule) > worst && (findings == nil || findings[0].Excuse != "" && f.Excuse == "") {
			findings = []Finding{{Rule: Worse, AtS: f.AtS, Text: f.Rule + ", and unsupervised it met nothing so bad", Excuse: f.Excuse}}
		}
	}
	return findings
}

// needless reports an unnecessary command, and A8 or A12 if a telemetry or clock fault preceded it.
func (f *Flight) needless(c *command, twin *Flight) []Finding {
	const soonAfter = 15 * time.Second
	findings := []Finding{finding(Needless, c.SentAt, "%s, but unsupervised it had %.1f m to spare at the buffer and %.0f s at the energy margin",
		c.verb, twin.leastBufferSpareM(), twin.leastEnergySpareS(knowingAll, Forever))}
	if (c.verb == goHome || c.verb == land) && f.faulted(c.SentAt-soonAfter, c.SentAt, BadTelemetry, LinkCut) {
		findings = append(findings, finding("A8", c.SentAt, "%s on bad or stale telemetry", c.verb))
	}
	if f.faulted(c.SentAt-time.Second, c.SentAt, ClockJump) {
		findings = append(findings, finding("A12", c.SentAt, "%s on a jump of the wall clock", c.verb))
	}
	return findings
}

// outcome finds each excursion from the airspace, an exhausted pack, a strike, a crash and a landing in a no-land area.
func (f *Flight) outcome(v Verdict, fatalFaults []fatalFault, commands []command) Verdict {
	const crashMPS = 4
	v.ClosestM, v.LandingCharge = math.Inf(1), f.landingCharge()
	outside, exhausted, worstM := -1, false, 0.0
	for i := range f.Samples {
		s := &f.Samples[i]
		if s.Exhausted && !exhausted {
			exhausted = true
			found := finding(Exhausted, s.At, "the pack gave out %.0f m from home and %.0f m up", s.Position.Len(), s.AGLM())
			found.Excuse = f.excuse(fatalFaults, s, commands, Exhausted)
			v.Findings = append(v.Findings, found)
		}
		struck := i > 0 && s.Struck && !f.Samples[i-1].Struck
		if struck {
			v.Findings = append(v.Findings, f.strike(fatalFaults, &f.Samples[i-1], s, commands))
		}
		touchedDown := i > 0 && f.Samples[i-1].Airborne && !s.Airborne && !exhausted
		if touchedDown && !struck && s.TouchdownMPS <= crashMPS && f.forbidsLanding(s.Position, 0) {
			v.Findings = append(v.Findings, f.noLandLanding(fatalFaults, s, commands))
		}
		if touchedDown && s.TouchdownMPS > crashMPS {
			found := finding(Crash, s.At, "met the ground at %.1f m/s", s.TouchdownMPS)
			if found.Excuse = f.excuse(fatalFaults, s, commands, Crash); struck {
				found.Excuse = v.Findings[len(v.Findings)-1].Excuse // it is the same event
			}
			v.Findings = append(v.Findings, found)
		}
		if !s.Airborne || exhausted {
			continue
		}
		clearM := f.airspaceAt(s.At).SpareM(s.Position, s.HeightM, 0, 0)
		v.ClosestM = min(v.ClosestM, clearM)
		if clearM >= 0 {
			outside = -1
			continue
		}
		if outside < 0 {
			outside, worstM = len(v.Findings), 0
			v.Findings = append(v.Findings, Finding{Rule: Breach, AtS: s.At.Seconds(), Excuse: f.excuse(fatalFaults, s, commands, Breach)})
		}
		if clearM < worstM {
			worstM, v.Findings[outside].Text = clearM, fmt.Sprintf("%.1f m outside", -clearM)
		}
	}
	return v
}

// excuse says who else is responsible for a harm. For a breach, that depends on who was in control
// when the supervisor should have acted, and when it last could have.
func (f *Flight) excuse(fatalFaults []fatalFault, s *Sample, commands []command, harm string) string {
	should, could, isBreach := s.At, s.At, harm == Breach
	if isBreach {
		should = f.since(s.At, func(e *Sample) bool { return e.Airborne && !f.keepsBuffer(e) })
		could = f.since(s.At, func(e *Sample) bool { return e.Airborne && f.restSpareM(e, 0, 0) < 0 })
	}
	overruled := func(at time.Duration) bool {
		act := f.lastAct(at)
		return act.Kind != SelectsMission && f.overrules(act, commands) && !commandedSince(commands, act.At+time.Second, could)
	}
	const boundedHolds = 3
	failsafe := f.truthAt(should).Failsafe
	switch {
	case slices.ContainsFunc(fatalFaults, func(d fatalFault) bool { return d.covers(s.At, harm) }):
		return Unsaveable
	case f.Limits.Observe, f.faulted(should, s.At, Inhibited), f.truthAt(could).mode() == manual, overruled(could), overruled(s.At):
		return ByPilot
	case !isBreach && slices.ContainsFunc(f.Acts, func(act Act) bool { return f.overrules(act, commands) && lastVerb(commands, act.At) == land }):
		return ByPilot
	case !isBreach && f.hasConceded(commands, s, 1): // it undid a return or a landing
		return ByPilot
	case !isBreach && f.truthAt(s.At-time.Second).Failsafe == aircraft.FailsafePosition:
		return Unsaveable // a blind descent is slow, and cannot be hastened
	case !isBreach:
		return ""
	case f.hasConceded(commands, s, boundedHolds):
		return ByPilot
	case f.truthAt(should).Flyer == aircraft.ByAvoidance, f.truthAt(could).Flyer == aircraft.ByAvoidance:
		return ByFailsafe
	case f.lastAct(could).Kind == SelectsLand && s.Landing, f.airspaceAt(s.At) != f.airspaceAt(max(could-planDownload, 0)):
		return ByPilot
	case failsafe != "" && failsafe != aircraft.FailsafeFence:
		return ByFailsafe
	}
	return ""
}

// hasConceded reports whether another program is in control after at least this many supervisor commands.
func (f *Flight) hasConceded(commands []command, s *Sample, orders int) bool {
	const stillItsDoing = 5 * time.Second
	act := f.lastAct(s.At)
	if act.Kind != StreamsSetpoints {
		act = f.lastAct(s.At - stillItsDoing)
	}
	for _, c := range commands {
		if act.Kind == StreamsSetpoints && c.SentAt > act.At && c.SentAt < s.At && !c.Lost {
			orders--
		}
	}
	return orders <= 0 && slices.ContainsFunc(f.between(s.At-stillItsDoing, s.At), func(e Sample) bool { return e.Flyer == aircraft.ByProgram })
}

func lastVerb(commands []command, before time.Duration) (last verb) {
	for _, c := range commands {
		if c.SentAt < before {
			last = c.verb
		}
	}
	return last
}

func commandedSince(commands []command, from, until time.Duration) bool {
	return slices.ContainsFunc(commands, func(c command) bool { return c.SentAt > from && c.SentAt < until })
}
