package aircraft

import (
	"maps"
	"math"
	"slices"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

const (
	int8Param  = common.MAV_PARAM_TYPE_INT8
	int16Param = common.MAV_PARAM_TYPE_INT16
	int32Param = common.MAV_PARAM_TYPE_INT32
	realParam  = common.MAV_PARAM_TYPE_REAL32
)

type param struct {
	name  string
	value float64
	kind  common.MAV_PARAM_TYPE
}

type params map[string]*param

func newParams(defaults []param, spec Spec) params {
	p := make(params, len(defaults))
	for i := range defaults {
		p[defaults[i].name] = &defaults[i]
	}
	for _, name := range slices.Sorted(maps.Keys(spec.Params)) {
		p.set(spec.translateParam(name, spec.Params[name]))
	}
	return p
}

func (p params) get(name string) float64 { return p[name].value }
func (p params) choice(name string) int  { return int(p[name].value) }

func (p params) set(name string, value float64) {
	if p[name] == nil {
		p[name] = &param{name: name, kind: realParam}
	}
	p[name].value = value
}

// ParamNames returns the names under which an aircraft's parameters can be set, in order.
func ParamNames(spec Spec) []string {
	names := slices.Collect(maps.Keys(New(spec).params))
	for old := range Copter47Names {
		if name, _ := spec.translateParam(old, 0); name != old && slices.Contains(names, name) {
			names = append(names, old)
		}
	}
	slices.Sort(names)
	return names
}

// unlisted is the index of a parameter that is not sent as part of the list.
const unlisted = math.MaxUint16

// sendParam sends no reply for an unknown name.
func (a *Aircraft) sendParam(name string) { a.sendParamAt(name, unlisted) }

// listParams answers a ground station, which asks for them all when it connects.
func (a *Aircraft) listParams() {
	for i, name := range slices.Sorted(maps.Keys(a.params)) {
		a.sendParamAt(name, uint16(i))
	}
}

func (a *Aircraft) sendParamAt(name string, index uint16) {
	if m := a.paramValue(name, index); m != nil {
		a.send(m)
	}
}

func (a *Aircraft) paramValue(name string, index uint16) *common.MessageParamValue {
	p := a.params[name]
	if p == nil {
		return nil
	}
	value := float32(p.value)
	if a.traits.bytewiseParams && p.kind != realParam {
		value = math.Float32frombits(uint32(int32(p.value)))
	}
	return &common.MessageParamValue{
		ParamId: name, ParamValue: value, ParamType: p.kind,
		ParamCount: uint16(len(a.params)), ParamIndex: index,
	}
}
