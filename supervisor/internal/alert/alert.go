// Package alert formats and rate-limits the STATUSTEXT messages to the pilot.
package alert

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
)

const (
	// One STATUSTEXT. Mission Planner does not join chunks, so each line is whole in itself.
	maxLineBytes = 50

	repeatPeriod       = 10 * time.Second
	quickMaydays       = 5
	quickMaydayPeriod  = time.Second
	repeatNoticePeriod = 30 * time.Second
)

// Severity is MAVLink's. QGroundControl pops up 0 to 3; Mission Planner shows 0 to 4.
type Severity = common.MAV_SEVERITY

// The severities in use.
const (
	Emergency = common.MAV_SEVERITY_EMERGENCY
	Urgent    = common.MAV_SEVERITY_ALERT
	Critical  = common.MAV_SEVERITY_CRITICAL
	Warning   = common.MAV_SEVERITY_WARNING
)

// Voice says who is to carry out the action that a line names.
type Voice uint8

// The voices.
const (
	Doing    Voice = iota // we are
	Would                 // nobody is: we may not
	Advising              // the pilot, who has the sticks
)

var phrases = [...][3]string{
	cause.Slow:   {"slowing", "would slow", "slow down"},
	cause.Hold:   {"holding", "would hold", "stop now"},
	cause.Return: {"returning", "would return", "return now"},
	cause.Divert: {"diverting", "would divert", "land soon"},
	cause.Land:   {"landing", "would land", "land now"},
}

// Line is one message to the ground station.
type Line struct {
	Severity Severity
	Cause    string // the name of a cause or a notice, if it has one
	Text     string
}

// Announcer says things once, or as often as they bear repeating.
type Announcer struct {
	emit func(Line)

	noticed   notice.Set
	noticedAt [notice.Count]time.Duration

	said      cause.Intent
	voice     Voice
	site      string
	saidAt    time.Duration
	repeats   int
	touchdown Touchdown // as the last mayday gave it
	lapsed    bool      // the cause of the last alert has cleared since

	told       cause.Set // causes that the pilot has heard of, by any line
	toldAt     [cause.Count]time.Duration
	holdWarned bool

	turnBack, noReturn countdown
}

// New returns an Announcer that hands each line to emit.
func New(emit func(Line)) *Announcer {
	a := &Announcer{emit: emit}
	for n := range a.noticedAt {
		a.noticedAt[n] = -repeatNoticePeriod
	}
	for c := range a.toldAt {
		a.toldAt[c] = -repeatPeriod
	}
	return a
}

// Say sends one line, made fit for any ground station.
func (a *Announcer) Say(severity Severity, why cause.Cause, text string) {
	line := Line{Severity: severity, Text: text}
	if why != cause.None {
		line.Cause = why.String()
	}
	a.send(line)
}

func (a *Announcer) send(line Line) {
	text := strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return '?'
		}
		return r
	}, line.Text)
	line.Text = text[:min(len(text), maxLineBytes)]
	a.emit(line)
}

// Notice announces each gap in protection as it opens. SilentValue is the one that a rule lacks, if any does.
func (a *Announcer) Notice(now time.Duration, notices notice.Set, silentValue string) {
	if lost := notice.TelemetryLost; a.noticed.Has(lost) && !notices.Has(lost) {
		a.send(Line{Warning, lost.String(), "Autopilot telemetry is back"})
	}
	a.noticed &= notices
	for n := range (notices &^ a.noticed).All() {
		if now-a.noticedAt[n] < repeatNoticePeriod && !n.IsAnswer() {
			continue
		}
		a.noticed.Put(n, true)
		a.noticedAt[n] = now
		line := Line{Warning, n.String(), n.Words()}
		if n.IsUrgent() {
			line.Severity = Critical
		}
		if n == notice.RuleWithoutData {
			line.Text += ": " + silentValue
		}
		a.send(line)
	}
}

// Alert announces a slow, a hold or a return: once, and again if its cause comes back
// while we are not the one flying. Base names where a return ends, if that is not home.
func (a *Announcer) Alert(now time.Duration, intent cause.Intent, voice Voice, causes cause.Set, base string) {
	active := causes.Has(intent.Cause)
	a.lapsed = a.lapsed || !active
	again := a.lapsed && active && voice != Doing && now-a.saidAt >= repeatPeriod
	if a.isNews(intent, voice) || again || base != a.site {
		a.note(now, intent, voice)
		phrase := phrases[intent.Action][voice]
		if a.site = base; base != "" {
			phrase = [...]string{Doing: "going to ", Would: "would go to ", Advising: "go to "}[voice] + base
		}
		severity := Critical
		if intent.Action == cause.Slow {
			severity = Warning
		}
		a.Say(severity, intent.Cause, words(intent)+": "+phrase)
	}
}

// Progress is how a diversion stands.
type Progress struct {
	At          Fix
	Site        string
	BatteryLeft float64 // a fraction, or NaN
	TimeToLandS float64
}

// PanPan reports a diversion, with where the aircraft is and how long it needs.
func (a *Announcer) PanPan(now time.Duration, intent cause.Intent, voice Voice, p Progress) {
	if !a.isNews(intent, voice) && p.Site == a.site && now-a.saidAt < repeatPeriod {
		return
	}
	a.note(now, intent, voice)
	a.site = p.Site
	battery := "?"
	if !math.IsNaN(p.BatteryLeft) {
		battery = fmt.Sprintf("%.0f%%", 100*p.BatteryLeft)
	}
	a.Say(Urgent, intent.Cause, fmt.Sprintf("PAN-PAN %s: %s", words(intent), phrases[cause.Divert][voice]))
	a.Say(Urgent, intent.Cause, fmt.Sprintf("PAN-PAN at %s battery %s", p.At, battery))
	a.sayLastGood(Urgent, "PAN-PAN", p.At)
	if p.Site != "" {
		a.Say(Urgent, intent.Cause, fmt.Sprintf("PAN-PAN %.0f s to land at %s", min(p.TimeToLandS, 9999), p.Site))
	}
}

// Touchdown is where a forced landing will end, if that needs saying.
type Touchdown struct {
	Refuge orb.Point // valid if the aircraft flies there first
	TimeS  float64
	Over   string // the no-land area that it comes down in
}

func (t Touchdown) differsFrom(said Touchdown) bool {
	const samePlaceM = 20
	if geo.Valid(t.Refuge) && geo.Valid(said.Refuge) {
		return geo.DistanceM(t.Refuge, said.Refuge) > samePlaceM
	}
	return geo.Valid(t.Refuge) != geo.Valid(said.Refuge) || t.Over != said.Over
}

// Mayday reports an immediate landing: quickly at first, in case a line is lost.
func (a *Announcer) Mayday(now time.Duration, intent cause.Intent, voice Voice, at Fix, down Touchdown) {
	period := repeatPeriod
	if a.repeats < quickMaydays {
		period = quickMaydayPeriod
	}
	if down.differsFrom(a.touchdown) {
		period = quickMaydayPeriod // people on the ground are going to the place that was last given
	}
	if a.isNews(intent, voice) || now-a.saidAt >= period {
		a.note(now, intent, voice)
		a.touchdown = down
		place := at.String()
		if geo.Valid(down.Refuge) {
			place = position(down.Refuge)
		}
		a.Say(Emergency, intent.Cause, fmt.Sprintf("MAYDAY %s: %s %s", words(intent), phrases[cause.Land][voice], place))
		a.sayLastGood(Emergency, "MAYDAY", at)
		switch {
		case geo.Valid(down.Refuge):
			a.Say(Emergency, intent.Cause, fmt.Sprintf("MAYDAY %.0f s to land, now at %s", min(down.TimeS, 999), at))
		case down.Over != "":
			a.Say(Emergency, intent.Cause, "MAYDAY above no-land area "+down.Over)
		}
	}
}

// Recovered says that the cause of the last alert is gone, if there was one and no notice has taken its place.
func (a *Announcer) Recovered(notices notice.Set) {
	isReplaced := a.said.Cause.Topic() == cause.AboutPosition && notices.Has(notice.NoEnergyToSlow)
	if a.said.Action != cause.Continue && !isReplaced {
		a.Say(Warning, a.said.Cause, words(a.said)+": cleared")
	}
	a.said = cause.Intent{}
}

// Close ends whatever is being announced, with a last line if it was a distress call.
func (a *Announcer) Close(outcome string) (wasDistress bool) {
	wasDistress = a.said.Action >= cause.Divert
	switch a.said.Action {
	case cause.Land:
		a.Say(Critical, a.said.Cause, "MAYDAY over: "+outcome)
	case cause.Divert:
		a.Say(Critical, a.said.Cause, "PAN-PAN over: "+outcome)
	}
	a.said = cause.Intent{}
	return wasDistress
}

// Claims reports whether the pilot was last told that an intent is being carried out.
func (a *Announcer) Claims(intent cause.Intent) bool { return intent == a.said && a.voice == Doing }

// isNews is true for a new intent, and when it falls to somebody new to act on it.
func (a *Announcer) isNews(intent cause.Intent, voice Voice) bool {
	return intent != a.said || (voice != a.voice && voice != Would)
}

func (a *Announcer) note(now time.Duration, intent cause.Intent, voice Voice) {
	if intent != a.said {
		a.repeats = 0
	}
	a.said, a.voice, a.saidAt, a.lapsed = intent, voice, now, false
	a.noteTold(now, intent.Cause)
	a.repeats++
}

// words names the cause. A rule's name is cut to leave room for the rest of its line.
func words(intent cause.Intent) string {
	switch {
	case intent.Rule == "" && intent.Action == cause.Land:
		return intent.Cause.MaydayWords()
	case intent.Rule == "":
		return intent.Cause.Words()
	case intent.Action == cause.Land:
		return fmt.Sprintf("%.10s", intent.Rule)
	}
	return fmt.Sprintf("%.28s", intent.Rule)
}

func position(p orb.Point) string {
	if !geo.Valid(p) {
		return "position unknown"
	}
	return fmt.Sprintf("%.5f,%.5f", p.Lat(), p.Lon())
}
