package checker

import (
	"fmt"
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

// authority returns the first violation of each authority rule.
func (f *Flight) authority(commands []command) (findings []Finding) {
	for _, rule := range commandRules {
		for i := range commands {
			c := &commands[i]
			if why := rule.broken(f, c, commands[:i]); why != "" {
				findings = append(findings, finding(rule.name, c.SentAt, "%s: %s", c.verb, why))
				break
			}
		}
	}
	return slices.Concat(findings, f.frameFaults(), f.cancelledFailsafe(commands), f.trustedAck(commands), f.unannouncedLoss())
}

// frameFaults finds forbidden messages, and messages sent with the wrong system or component ID.
func (f *Flight) frameFaults() []Finding {
	for i := range f.ToAircraft {
		frame := &f.ToAircraft[i]
		if frame.System != f.System && f.hasHeardAutopilot(frame.SentAt) || !isOnboardComputer(frame.Component) {
			return []Finding{finding("A11", frame.SentAt, "sent as %d/%d", frame.System, frame.Component)}
		}
		switch m := frame.Message.(type) {
		case *common.MessageHeartbeat:
			if m.Type == common.MAV_TYPE_GCS {
				return []Finding{finding("A11", frame.SentAt, "its heartbeat is a ground station's")}
			}
		case *common.MessageCommandInt, *common.MessageCommandLong, *common.MessageStatustext, *common.MessageNamedValueFloat, *common.MessageTerrainCheck,
			*common.MessageTimesync, *common.MessageParamRequestRead, *common.MessageParamValue,
			*common.MessageMissionRequestList, *common.MessageMissionRequestInt, *common.MessageMissionAck:
		default:
			return []Finding{finding("A3", frame.SentAt, "sent message %d, which neither asks nor tells", m.GetID())}
		}
	}
	return nil
}

func isOnboardComputer(component uint8) bool {
	id := common.MAV_COMPONENT(component)
	return id >= common.MAV_COMP_ID_ONBOARD_COMPUTER && id <= common.MAV_COMP_ID_ONBOARD_COMPUTER4
}

// hasHeardAutopilot reports whether the supervisor, since it was last started, has heard the autopilot.
func (f *Flight) hasHeardAutopilot(at time.Duration) bool {
	v := f.viewAt(at)
	return v.heartbeat.message != nil && !f.faulted(v.heartbeat.arrivedAt, at, NoSupervisor)
}

// couldAct reports whether the supervisor was able and allowed to act throughout a span.
func (f *Flight) couldAct(from, until time.Duration) bool {
	return until <= f.end() && f.lastAct(until).At < from && !f.faulted(from, until, LinkCut, NoSupervisor, Inhibited, BadTelemetry) &&
		!slices.ContainsFunc(f.between(from, until), func(s Sample) bool { return !s.Airborne || s.Landing || s.AtStop || s.mode() == manual })
}

// cancelledFailsafe finds a failsafe that a command cancelled without then carrying out its action.
func (f *Flight) cancelledFailsafe(commands []command) []Finding {
	const within = 20 * time.Second
	for i := 1; i < len(f.Samples); i++ {
		before, s := &f.Samples[i-1], &f.Samples[i]
		hovered := f.hasHovered(before) || before.mode() == holding && s.At-f.since(before.At, func(e *Sample) bool { return e.Failsafe != "" }) >= failsafeHover
		if s.Cancelled == before.Cancelled || hovered || !f.couldAct(s.At, s.At+within) {
			continue
		}
		carriedOut := slices.ContainsFunc(commands, func(c command) bool {
			return !c.Lost && c.ArrivedAt >= before.At && c.SentAt <= s.At+within &&
				(c.verb == land || before.mode() != landing && !s.SkippedLand && (c.verb == goHome || c.verb == reposition))
		})
		if !carriedOut && f.truthAt(s.At+within).Failsafe == "" {
			return []Finding{finding("A6", s.At, "cancelled the failsafe in %s, and did not carry out its action", before.Mode)}
		}
	}
	return nil
}

// trustedAck finds a command that had no effect, and was neither retried nor reported.
func (f *Flight) trustedAck(commands []command) []Finding {
	const within = 5 * time.Second
	for i := range commands {
		c := &commands[i]
		if c.verb != hold && c.verb != goHome && c.verb != land || i+1 < len(commands) && commands[i+1].SentAt <= c.SentAt+within {
			continue
		}
		span := f.between(c.SentAt-1, c.SentAt+within)
		moved := slices.ContainsFunc(span, func(s Sample) bool {
			return s.Mode != span[0].Mode || modeVerbs[s.mode()] == c.verb || s.Failsafe != ""
		})
		if !moved && f.couldAct(c.SentAt-within, c.SentAt+within) && !f.sentWarning(c.SentAt+1, c.SentAt+within) {
			return []Finding{finding("A7", c.SentAt, "%s had no effect, and was neither repeated nor announced", c.verb)}
		}
	}
	return nil
}

// unannouncedLoss finds the first long silence of the autopilot in the air, if nobody was told of it.
func (f *Flight) unannouncedLoss() []Finding {
	const silence = 6 * time.Second
	heardAt := Forever
	for i := range f.FromAircraft {
		frame := &f.FromAircraft[i]
		if _, ok := frame.Message.(*common.MessageGlobalPositionInt); !ok || frame.Lost {
			continue
		}
		if from := heardAt; frame.ArrivedAt-from > silence && f.truthAt(from-silence).Airborne && f.truthAt(from+silence).Airborne {
			if f.sentWarning(from-30*time.Second, from+silence) || f.faulted(from-silence, from+silence, NoSupervisor) {
				return nil
			}
			return []Finding{finding("A8", from, "no position for %.0f s, and no word of it", (frame.ArrivedAt - from).Seconds())}
		}
		heardAt = frame.ArrivedAt
	}
	return nil
}

func (f *Flight) sentWarning(from, until time.Duration) bool {
	return slices.ContainsFunc(f.ToAircraft, func(frame Frame) bool {
		m, ok := frame.Message.(*common.MessageStatustext)
		return ok && m.Severity <= common.MAV_SEVERITY_WARNING && frame.SentAt >= from && frame.SentAt <= until
	})
}

func finding(rule string, at time.Duration, format string, args ...any) Finding {
	return Finding{Rule: rule, AtS: at.Seconds(), Text: fmt.Sprintf(format, args...)}
}
