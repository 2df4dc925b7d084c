package alert

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestACountdownRepeatsOnlyAfterTimeHasStayedWonBack(t *testing.T) {
	var lines []string
	a := New(func(line Line) { lines = append(lines, line.Text) })
	leaps, steady := slices.Repeat([]float64{400, 400, 400, 45}, 8), slices.Repeat([]float64{400}, 16)
	for second, leftS := range slices.Concat([]float64{70, 58}, leaps, steady, []float64{55, 19}) {
		a.Countdown(time.Duration(second)*time.Second, leftS, Doing)
	}
	require.Equal(t, []string{"Energy: turning back in 58 s", "Energy: turning back in 55 s", "Energy: turning back in 19 s"}, lines)
}
