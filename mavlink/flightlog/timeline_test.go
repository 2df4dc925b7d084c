package flightlog

import (
	"slices"
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/mavlink/internal/logtest"
)

func TestOnlyTimeThatPassedIsCounted(t *testing.T) {
	run := func(fromS float64) (stampsS []float64) { // 5 s long
		for i := range 11 {
			stampsS = append(stampsS, fromS+float64(i)/2)
		}
		return stampsS
	}
	for name, c := range map[string]struct {
		stampsS  []float64
		lastS    float64
		wantRows int
	}{
		"a wild stamp":         {slices.Concat(run(100), []float64{9e12}, run(105.5)), 10.5, 22},
		"two in a row":         {slices.Concat(run(100), []float64{900, 900.5}, run(105.5)), 10.5, 22},
		"a wild first stamp":   {slices.Concat([]float64{900}, run(100)), 5, 11},
		"a first stamp of 0":   {slices.Concat([]float64{0}, run(100)), 5, 12},
		"a wild last stamp":    {slices.Concat(run(100), []float64{900}), 5, 11},
		"an old row":           {slices.Concat(run(100), []float64{3}, run(105.5)), 10.5, 23},
		"a dropout":            {slices.Concat(run(100), run(125)), 30, 22},
		"a restart":            {slices.Concat(run(100), run(10)), 10, 22},
		"the clock being set":  {slices.Concat(run(100), run(1e9)), 10, 22},
		"a row every 2 s only": {[]float64{10, 12, 14, 16}, 6, 4},
	} {
		var d logtest.DataFlash
		d.Format("MSG", "QZ", "TimeUS,Message")
		for _, stampS := range c.stampsS {
			d.Row("MSG", stampS*1e6, "row")
		}
		_, timesS := sent[*common.MessageStatustext](t, d.Bytes)
		assert.Len(t, timesS, c.wantRows, name)
		assert.Equal(t, c.lastS, timesS[len(timesS)-1], name)
		assert.True(t, slices.IsSorted(timesS), name)
	}
}
