package bt_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/bt"
)

func TestANameIsOneEntryOfOneType(t *testing.T) {
	b := bt.NewBlackboard()
	speed := bt.Declare[float64](b, "speed")
	assert.Same(t, speed, bt.Declare[float64](b, "speed"))
	assert.NotSame(t, speed, bt.Declare[float64](b, "height"))
	assert.PanicsWithValue(t, `bt: entry "speed" is declared as both *bt.Entry[float64] and *bt.Entry[int]`,
		func() { bt.Declare[int](b, "speed") })
}

func TestAnEntryAgesAndMayBeUnknown(t *testing.T) {
	pair := func(v int, ok bool) []any { return []any{v, ok} }
	e := bt.Declare[int](bt.NewBlackboard(), "cells")
	assert.Equal(t, pair(0, false), pair(e.Fresh(0, time.Second)))
	e.Set(time.Second, 4)
	assert.Equal(t, pair(4, true), pair(e.Fresh(2*time.Second, time.Second)))
	assert.Equal(t, pair(0, false), pair(e.Fresh(2*time.Second+1, time.Second)))
	assert.Equal(t, pair(4, true), pair(e.Get()))
	e.Clear()
	assert.Equal(t, pair(0, false), pair(e.Get()))
}
