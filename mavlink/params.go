package mavlink

import (
	"math"
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const (
	// ArduPilot queues only a few parameter replies, so requests are paced.
	paramRequestGap = 40 * time.Millisecond
	// A name that this firmware version lacks gets no reply, just like a lost
	// request. So we keep asking, ever more rarely.
	lossyRounds     = 2
	quickParamPause = time.Second
	slowParamPause  = time.Minute
)

// paramValues holds the parameters that have been read, by name.
type paramValues map[string]float64

// paramList joins lists of names in the order in which they are to be read, each name once.
func paramList(lists ...[]string) (names []string) {
	for _, name := range slices.Concat(lists...) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// or returns a parameter, or the fallback if it has not been read.
func (p paramValues) or(name string, fallback float64) float64 {
	if value, read := p[name]; read {
		return value
	}
	return fallback
}

// positive is like or, for a parameter in which zero or less means "not set".
func (p paramValues) positive(name string, fallback float64) float64 {
	if p[name] > 0 {
		return p[name]
	}
	return fallback
}

// params reads the parameters we need by name. The autopilot broadcasts later changes.
type params struct {
	values  paramValues
	next    int // index of the next name in this round
	round   int
	idle    int // rounds since a retry was last answered, which shows that the link is lossy
	askAt   time.Duration
	request wire.Prepared
}

// isSettled reports whether each name has been answered, or asked for twice.
func (p *params) isSettled() bool { return p.round >= 2 }

func (p *params) reread(now time.Duration) {
	p.next, p.round, p.idle, p.askAt = 0, 0, 0, now
}

func (p *params) receive(v *Vehicle, m *common.MessageParamValue) {
	value := v.firmware.paramValue(m)
	if !slices.Contains(v.firmware.params(), m.ParamId) || math.IsNaN(value) || math.IsInf(value, 0) {
		return
	}
	if p.values == nil {
		p.values = paramValues{}
	}
	if _, known := p.values[m.ParamId]; !known && p.round > 0 {
		p.idle = -lossyRounds
	}
	p.values[m.ParamId] = value
	v.Params = v.firmware.interpret(p.values)
}

func (p *params) poll(v *Vehicle, now time.Duration) {
	if now < p.askAt {
		return
	}
	for names := v.firmware.params(); p.next < len(names); {
		name := names[p.next]
		p.next++
		if _, read := p.values[name]; !read || p.round == 0 {
			p.ask(v, name)
			p.askAt = now + paramRequestGap
			return
		}
	}
	const quickRounds, mostDoublings = 2, 6
	pause := quickParamPause << min(2*max(p.idle+1-quickRounds, 0), mostDoublings)
	p.next, p.round, p.idle, p.askAt = 0, p.round+1, p.idle+1, now+min(pause, slowParamPause)
}

func (p *params) ask(v *Vehicle, name string) {
	if p.request.Payload == nil {
		p.request = wire.Prepare(&common.MessageParamRequestRead{TargetSystem: v.System, TargetComponent: v.component, ParamIndex: -1})
	}
	id := p.request.Payload[4:] // after the index and the target
	clear(id[copy(id, name):])
	v.sendPrepared(p.request)
}
