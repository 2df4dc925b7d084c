package sitl

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

var errNoParam = errors.New("the autopilot has no such parameter")

// setting is a parameter and a value for it.
type setting struct {
	name  string
	value float64
}

// params changes the autopilot's parameters, and remembers how to put them back.
type params struct {
	station   *station
	originals []common.MessageParamValue // in the order first changed
	missing   []string                   // ArduPilot does not reply for unknown names, so each read would time out
}

func (p *params) read(ctx context.Context, name string) (*common.MessageParamValue, error) {
	if !slices.Contains(p.missing, name) {
		request := &common.MessageParamRequestRead{TargetSystem: p.station.snapshot().system, TargetComponent: autopilotComponent, ParamId: name, ParamIndex: -1}
		m, err := ask(ctx, p.station, request, func(m *common.MessageParamValue) bool { return m.ParamId == name })
		if !errors.Is(err, errNoAnswer) {
			return m, err
		}
		if err := p.station.snapshot().alive(); err != nil {
			return nil, err
		}
		p.missing = append(p.missing, name)
	}
	return nil, fmt.Errorf("%s: %w", name, errNoParam)
}

func (p *params) get(ctx context.Context, name string) (float64, error) {
	m, err := p.read(ctx, name)
	if err != nil {
		return 0, err
	}
	if p.bytewise(m) {
		return float64(int32(math.Float32bits(m.ParamValue))), nil
	}
	return float64(m.ParamValue), nil
}

// bytewise reports whether the value is an integer's bits, and not its nearest float.
func (p *params) bytewise(m *common.MessageParamValue) bool {
	return p.station.snapshot().firmware == aircraft.PX4 && m.ParamType != common.MAV_PARAM_TYPE_REAL32
}

func (p *params) set(ctx context.Context, settings ...setting) error {
	for _, s := range settings {
		s, old, err := p.find(ctx, s)
		if err != nil {
			return err
		}
		wanted := *old
		switch {
		case p.bytewise(old):
			wanted.ParamValue = math.Float32frombits(uint32(int32(math.Round(s.value))))
		case old.ParamType != common.MAV_PARAM_TYPE_REAL32:
			wanted.ParamValue = float32(math.Round(s.value))
		default:
			wanted.ParamValue = float32(s.value)
		}
		if p.same(&wanted, old) {
			continue
		}
		// Save the original first: the write can take effect even if its reply is lost.
		if !slices.ContainsFunc(p.originals, func(m common.MessageParamValue) bool { return m.ParamId == s.name }) {
			p.originals = append(p.originals, *old)
		}
		if err := p.write(ctx, wanted); err != nil {
			return fmt.Errorf("setting %s to %g: %w", s.name, s.value, err)
		}
	}
	return nil
}

// nudge is set without the wait for a reply, for a parameter that is set over and over in flight. Its value is sent as a float.
func (p *params) nudge(ctx context.Context, s setting) error {
	i := slices.IndexFunc(p.originals, func(m common.MessageParamValue) bool { return m.ParamId == s.name })
	if i < 0 {
		return p.set(ctx, s)
	}
	p.station.send(p.request(common.MessageParamValue{ParamId: s.name, ParamValue: float32(s.value), ParamType: p.originals[i].ParamType}))
	return nil
}

func (p *params) same(a, b *common.MessageParamValue) bool {
	if p.bytewise(a) {
		return math.Float32bits(a.ParamValue) == math.Float32bits(b.ParamValue)
	}
	return a.ParamValue == b.ParamValue
}

func (p *params) request(wanted common.MessageParamValue) *common.MessageParamSet {
	return &common.MessageParamSet{
		TargetSystem: p.station.snapshot().system, TargetComponent: autopilotComponent,
		ParamId: wanted.ParamId, ParamValue: wanted.ParamValue, ParamType: wanted.ParamType,
	}
}

func (p *params) write(ctx context.Context, wanted common.MessageParamValue) error {
	_, err := ask(ctx, p.station, p.request(wanted), func(m *common.MessageParamValue) bool { return m.ParamId == wanted.ParamId && p.same(m, &wanted) })
	return err
}

// restore puts back the chosen parameters, in reverse order of change.
func (p *params) restore(ctx context.Context, chosen func(name string) bool) error {
	var errs []error
	for i, original := range slices.Backward(slices.Clone(p.originals)) {
		if !chosen(original.ParamId) {
			continue
		}
		err := p.station.snapshot().alive()
		if err == nil {
			err = p.write(ctx, original)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s was not restored: %w", original.ParamId, err))
			continue
		}
		p.originals = slices.Delete(p.originals, i, i+1)
	}
	return errors.Join(errs...)
}
