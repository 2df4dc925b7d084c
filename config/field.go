package config

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Parameter is a key that a GCS may change as a MAVLink parameter. Its value is a number: a duration is
// in seconds, and a choice is its index in the key's oneof tag, from 0.
type Parameter struct {
	Name string // as MAVLink has it, such as FW_BUFFER_M
	Key  string // such as fence.buffer_m

	key key
}

// Parameters lists the keys that have a param tag, in the order of Config.
func Parameters() []Parameter { return slices.Clone(parameters()) }

var parameters = sync.OnceValue(func() (list []Parameter) {
	for _, k := range rootKey().leaves() {
		if name := k.Tag.Get("param"); name != "" {
			list = append(list, Parameter{name, k.path, k})
		}
	}
	return list
})

// Get returns the parameter's value in c.
func (p Parameter) Get(c *Config) float32 { return p.numberOf(p.in(c)) }

// Set changes c if the value would also be valid in a config file. Otherwise it returns an error that is
// short enough to show on a GCS.
func (p Parameter) Set(c *Config, value float32) error {
	changed := *c
	if p.key.parse(p.textOf(value), p.in(&changed)) != nil {
		return fmt.Errorf("%s must be %s", p.Name, p.limits())
	}
	l := newLoader()
	l.crossCheck(changed)
	err := errors.Join(l.problems...)
	if order, is := errors.AsType[orderError](err); is {
		return fmt.Errorf("%s must be above %s", parameterName(order.highKey), parameterName(order.lowKey))
	}
	if err == nil {
		*c = changed
	}
	return err
}

func (p Parameter) in(c *Config) reflect.Value {
	return reflect.ValueOf(c).Elem().FieldByIndex(p.key.Index)
}

func (p Parameter) choices() []string { return strings.Fields(p.key.Tag.Get("oneof")) }
func (p Parameter) isDuration() bool  { return p.key.Type == reflect.TypeFor[time.Duration]() }

func (p Parameter) numberOf(value reflect.Value) float32 {
	switch {
	case p.isDuration():
		return float32(time.Duration(value.Int()).Seconds())
	case value.Kind() == reflect.String:
		return float32(slices.Index(p.choices(), value.String()))
	}
	return float32(value.Convert(reflect.TypeFor[float64]()).Float())
}

// textOf formats a value as it would appear in a file. It uses the fewest digits that identify the
// float32, so 1.3 stays 1.3 and does not become 1.29999995.
func (p Parameter) textOf(value float32) string {
	for i, choice := range p.choices() {
		if value == float32(i) {
			return choice
		}
	}
	text := strconv.FormatFloat(float64(value), 'f', -1, 32)
	if p.isDuration() {
		text += "s"
	}
	return text
}

func (p Parameter) limits() string {
	if choices := p.choices(); len(choices) > 0 {
		for i := range choices {
			choices[i] = strconv.Itoa(i)
		}
		return strings.Join(choices, " or ")
	}
	lowest, _ := p.key.number(p.key.Tag.Get("min"))
	highest, _ := p.key.number(p.key.Tag.Get("max"))
	switch {
	case p.isDuration():
		return fmt.Sprintf("%v to %v", time.Duration(lowest).Seconds(), time.Duration(highest).Seconds())
	case p.key.Type.Kind() == reflect.Int:
		return fmt.Sprintf("whole, %v to %v", lowest, highest)
	}
	return fmt.Sprintf("%v to %v", lowest, highest)
}

func parameterName(path string) string {
	for _, p := range parameters() {
		if p.Key == path {
			return p.Name
		}
	}
	return path
}
