package campaign

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

type act = scenario.Act

// An episode is a list of acts, timed from its start.
type episode []scenario.Step

func once(first act) episode { return episode{{Do: scenario.Acts{first}}} }

func (e episode) then(after time.Duration, next act) episode {
	return append(e, scenario.Step{At: e[len(e)-1].At + after, Do: scenario.Acts{next}})
}

// faultType is one kind of fault. The weights keep unsaveable flights under 5%.
type faultType struct {
	name   string
	weight float64
	// afterCommand: the fault is also injected just after the supervisor's first command.
	afterCommand bool
	draw         func(d *generator) episode
}

var faultTypes = []faultType{
	{"GPS dropout", 8, true, func(d *generator) episode { return d.outage(scenario.GPSLost, scenario.GPSBack, 0.2, 4.5) }},
	{"GPS lost", 2, false, func(d *generator) episode { return d.outage(scenario.GPSLost, scenario.GPSBack, 6, 90) }},
	{"poor GPS", 6, true, func(d *generator) episode {
		return once(act{Kind: scenario.GPSError, Value: d.between(1.5, 9)}).then(d.seconds(0.5, 25), act{Kind: scenario.GPSError})
	}},
	{"GPS glitch", 6, true, func(d *generator) episode { return d.glitch(d.between(2, 80), d.seconds(0.2, 6)) }},
	{"small GPS offset", 2, false, func(d *generator) episode { return d.glitch(d.between(1, 7), d.seconds(10, 60)) }},
	{"large GPS offset", 0.5, false, func(d *generator) episode { return d.glitch(d.between(15, 60), d.seconds(12, 60)) }},
	{"bad sample", 4, true, func(*generator) episode { return once(act{Kind: scenario.BadSample}) }},
	{"ground station lost", 9, true, func(d *generator) episode {
		return d.outage(scenario.GroundStationLost, scenario.GroundStationBack, 2, 40)
	}},
	{"change of wind", 5, false, func(d *generator) episode { return d.gust(0, min(14, 0.7*d.performance.AirspeedMPS)) }},
	{"gale", 0.3, false, func(d *generator) episode {
		return d.gust(1.05*d.performance.AirspeedMPS, 1.2*d.performance.AirspeedMPS)
	}},
	{"lost charge", 3, false, func(d *generator) episode {
		// Only the energy reserve covers a sudden loss, so it is limited to 25 s of hover.
		return once(act{Kind: scenario.LoseCharge, Value: round(d.between(5, 25) / d.packS())})
	}},
	{"failing pack", 2, false, func(d *generator) episode {
		return once(act{Kind: scenario.PackResistance, Value: round(d.s.Vehicle.Battery.Resistance * d.between(2, 4))})
	}},
	{"misread pack", 5, false, (*generator).misreadPack},
	{"link cut", 5, true, func(d *generator) episode {
		return once(act{Kind: scenario.SetLink, Link: scenario.Link{Cut: true}}).then(d.seconds(0.3, 12), act{Kind: scenario.SetLink, Link: d.s.Link})
	}},
	{"lost stream", 2, true, func(d *generator) episode {
		link := d.s.Link
		link.Drop = []string{pick(d, "BATTERY_STATUS", "GPS_RAW_INT", "ATTITUDE", "HOME_POSITION", "VFR_HUD", "MISSION_CURRENT")}
		return once(act{Kind: scenario.SetLink, Link: link}).then(d.seconds(2, 30), act{Kind: scenario.SetLink, Link: d.s.Link})
	}},
	{"ignored commands", 3, true, func(d *generator) episode {
		return once(act{Kind: scenario.IgnoreCommands, Names: []string{"all"}}).then(d.seconds(0.5, 8), act{Kind: scenario.IgnoreCommands, Names: []string{}})
	}},
	{"pilot takes over", 7, true, func(d *generator) episode { return d.takeover(act{Kind: scenario.PilotTakesOver}) }},
	{"go-to", 4, true, func(d *generator) episode {
		return d.takeover(act{Kind: scenario.GoTo, Point: point(d.vector(d.between(20, 250)), d.s.Mission[0].Up)})
	}},
	{"another program", 3, true, func(d *generator) episode {
		return d.takeover(act{Kind: scenario.StreamSetpoints, Point: point(d.vector(d.between(2, 8)), 0)})
	}},
	{"a program that reselects its mode", 1.5, false, func(d *generator) episode {
		e := d.takeover(act{Kind: scenario.StreamSetpoints, Point: point(d.vector(d.between(2, 8)), 0)})
		e[0].Do = append(e[0].Do, act{Kind: scenario.ProgramReselects, Duration: d.seconds(0.1, 3)})
		e[1].At += d.seconds(10, 40)
		return e
	}},
	{"orbit", 3, true, func(d *generator) episode {
		circle := scenario.Circle{Centre: point(d.legalPlace(), 0), RadiusM: d.between(15, 80), SpeedMPS: d.between(2, 6)}
		e := d.takeover(act{Kind: scenario.Orbit, Orbit: circle})
		e[1].At += d.seconds(10, 90)
		return e
	}},
	{"SmartRTL", 2, true, func(d *generator) episode {
		if d.s.Firmware == aircraft.PX4 {
			return once(act{Kind: scenario.SelectReturn})
		}
		return once(act{Kind: scenario.SelectMode, Name: "SMART_RTL"})
	}},
	{"traffic", 2, true, func(d *generator) episode {
		if d.s.Firmware == aircraft.PX4 {
			return nil
		}
		d.set("AVD_ENABLE", 1)
		d.set("AVD_F_ACTION", pick(d, 2.0, 3, 4))
		d.set("AVD_F_RCVRY", pick(d, 1.0, 2))
		return once(act{Kind: scenario.Traffic, Duration: d.seconds(2, 12)})
	}},
	{"radio lost", 3, true, func(d *generator) episode { return d.outage(scenario.RCLost, scenario.RCBack, 2, 60) }},
	{"battery monitor dies", 3, false, func(d *generator) episode {
		return once(act{Kind: scenario.MonitorDies, Name: map[aircraft.Firmware]string{aircraft.PX4: "silent", aircraft.ArduPilot: "frozen"}[d.s.Firmware]})
	}},
	{"operator ends the flight", 5, true, func(d *generator) episode {
		return once(act{Kind: pick(d, scenario.SelectReturn, scenario.SelectReturn, scenario.SelectLand)})
	}},
	{"inhibit switch", 2, true, (*generator).inhibit},
	{"observe", 0.7, false, func(d *generator) episode { d.s.Config["authority"] = "observe"; return nil }},
	{"reboot before take-off", 2, false, func(d *generator) episode {
		d.s.Steps = []scenario.Step{
			{After: d.seconds(0.1, 8), Do: scenario.Acts{{Kind: scenario.Reboot}}},
			{After: d.seconds(46, 50), Do: scenario.Acts{{Kind: scenario.Launch}}},
		}
		return nil
	}},
	{"reboot in the air", 0.2, false, func(*generator) episode { return once(act{Kind: scenario.Reboot}) }},
	{"stream rates forgotten", 2, true, func(*generator) episode { return once(act{Kind: scenario.ForgetStreams}) }},
	{"clock jump", 4, true, func(d *generator) episode {
		const year = 365 * 24 * time.Hour
		return once(act{Kind: scenario.ClockJump, Duration: pick(d, -50*year, -time.Hour, time.Minute, 30*year)})
	}},
	{"supervisor restarted", 7, true, func(d *generator) episode {
		return d.outage(scenario.KillSupervisor, scenario.RestartSupervisor, 0.5, 8)
	}},
}

// faults degrades the link, adds one or two faults, or both.
func (d *generator) faults() {
	count := pick(d, 1, 1, 2)
	if d.chance(0.4) {
		d.link()
		count = pick(d, 0, 1, 1)
	}
	if d.strays && count > 0 && d.chance(0.5) {
		d.faultAfterCommand()
		return
	}
	var steps []scenario.Step
	for range count {
		start := d.seconds(3, d.durationS)
		for _, step := range d.drawFault(false) {
			step.At += start
			steps = append(steps, step)
		}
	}
	slices.SortStableFunc(steps, func(a, b scenario.Step) int { return cmp.Compare(a.At, b.At) })
	d.s.Steps = append(d.s.Steps, steps...)
}

// faultAfterCommand times a fault from the supervisor's first command, to provoke races. The unsupervised twin
// has no such command, so it does not get the fault.
func (d *generator) faultAfterCommand() {
	d.tag("after the first command")
	d.s.Steps = []scenario.Step{{When: scenario.Check{Sent: map[string]scenario.Range{"any": scenario.Over(0)}}}}
	last := -pick(d, d.seconds(0.01, 1), d.seconds(1, 10), d.seconds(10, 45))
	for _, step := range d.drawFault(true) {
		d.s.Steps, last = append(d.s.Steps, scenario.Step{After: step.At - last, Do: step.Do}), step.At
	}
}

func (d *generator) drawFault(afterCommand bool) episode {
	const heaviest = 10
	for {
		t := pick(d, faultTypes...)
		if (t.afterCommand || !afterCommand) && d.chance(t.weight/heaviest) && !slices.Contains(d.tags, t.name) {
			d.tag(t.name)
			return t.draw(d)
		}
	}
}

func (d *generator) link() {
	d.tag("poor link")
	l := &d.s.Link
	l.Delay = d.seconds(0.01, 0.3)
	if d.chance(0.5) {
		l.Jitter = d.seconds(0.02, 0.15)
	}
	if d.chance(0.5) {
		l.Loss = d.between(0.01, 0.2)
	}
	if d.chance(0.4) {
		l.AckLoss = d.between(0.2, 1)
	}
	if d.chance(0.4) {
		l.AckLies = d.between(0.2, 1)
	}
}

func (d *generator) outage(begin, end scenario.Kind, leastS, mostS float64) episode {
	return once(act{Kind: begin}).then(d.seconds(leastS, mostS), act{Kind: end})
}

func (d *generator) glitch(sizeM float64, lasts time.Duration) episode {
	return once(act{Kind: scenario.GPSGlitch, Point: point(d.vector(sizeM), 0)}).then(lasts, act{Kind: scenario.GPSGlitch})
}

func (d *generator) gust(leastMPS, mostMPS float64) episode {
	return once(act{Kind: scenario.SetWind, Point: point(d.vector(d.between(leastMPS, mostMPS)), 0)}).
		then(d.seconds(20, 120), act{Kind: scenario.SetWind, Point: d.s.Wind})
}

// takeover ends, as a pilot's would, by giving the aircraft back or bringing it down.
func (d *generator) takeover(first act) episode {
	return once(first).then(d.seconds(2, 25), act{Kind: pick(d, scenario.SelectMission, scenario.SelectReturn, scenario.SelectLand)})
}

func (d *generator) inhibit() episode {
	channel := cmp.Or(d.cfg.InhibitChannel, 7)
	d.s.Config["inhibit_channel"] = strconv.Itoa(channel)
	if channel > 16 { // the simulated radio has no more
		return nil
	}
	set := func(us uint16) act { return act{Kind: scenario.SetRC, Channels: map[int]uint16{channel: us}} }
	return once(set(1900)).then(d.seconds(3, 30), set(1000))
}

func (d *generator) misreadPack() episode {
	b := &d.s.Vehicle.Battery
	switch d.IntN(4) {
	case 3:
		b.VoltmeterGain = d.between(0.98, 1.03)
	case 0:
		b.StatedMAh = round(b.CapacityMAh * d.between(1.05, 1.25))
	case 1:
		b.AssumedFull, b.Charge = true, round(b.Charge*d.between(0.7, 1))
	default:
		b.Sensors = "voltage"
	}
	return nil
}
