package alert

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
)

func TestEveryLineFitsWithoutLosingItsEnd(t *testing.T) {
	widest := Fix{Point: orb.Point{-179.999991, -89.999991}}
	for c := cause.None + 1; c < cause.Count; c++ {
		for voice := Doing; voice <= Advising; voice++ {
			var lines []string
			a := New(func(line Line) { lines = append(lines, line.Text) })
			intent := cause.Intent{Action: c.Action(), Cause: c}
			if cause.Rules.Has(c) {
				intent.Rule = strings.Repeat("Regen ü", 9)
			}
			var ends []string
			switch c.Action() {
			case cause.Divert:
				a.PanPan(0, intent, voice, Progress{At: widest, Site: "north meadow", BatteryLeft: 1, TimeToLandS: math.Inf(1)})
				ends = []string{phrases[cause.Divert][voice], "100%", "north meadow"}
			case cause.Land:
				a.Mayday(0, intent, voice, widest, Touchdown{})
				ends = []string{"-179.99999"}
			default:
				a.Alert(0, intent, voice, 1<<c, "")
				ends = []string{phrases[c.Action()][voice]}
			}
			require.Len(t, lines, len(ends))
			for i, line := range lines {
				require.LessOrEqual(t, len(line), 50)
				require.True(t, strings.HasSuffix(line, ends[i]), line)
			}
		}
	}
}

func TestEveryNoticeIsSaidWhole(t *testing.T) {
	for n := range notice.Count {
		var lines []Line
		New(func(line Line) { lines = append(lines, line) }).Notice(0, 1<<n, "named.TEN_LETTER")
		want := n.Words()
		if n == notice.RuleWithoutData {
			want += ": named.TEN_LETTER"
		}
		require.Len(t, lines, 1)
		require.NotEmpty(t, lines[0].Cause)
		require.Equal(t, want, lines[0].Text)
	}
}

func TestAnOperatorsTextIsMadeShortASCII(t *testing.T) {
	var got string
	New(func(line Line) { got = line.Text }).Say(Warning, cause.None, "Wiese\tsüd "+strings.Repeat("논", 60))
	require.Equal(t, "Wiese?s?d "+strings.Repeat("?", 40), got)
}

func TestAMaydayGivesANewPlaceWithoutWaitingForItsRepeat(t *testing.T) {
	var said []string
	a := New(func(line Line) {
		if _, place, found := strings.Cut(line.Text, "landing "); found {
			said = append(said, place)
		}
	})
	call := func(now time.Duration, refuge orb.Point) {
		a.Mayday(now, cause.Intent{Action: cause.Land, Cause: cause.NoSite}, Doing, Fix{Point: orb.Point{8, 47}}, Touchdown{Refuge: refuge})
	}
	for i := range quickMaydays {
		call(time.Duration(i)*quickMaydayPeriod, orb.Point{8, 47.001})
	}
	said = nil
	call((quickMaydays+1)*quickMaydayPeriod, orb.Point{8, 47.00101})
	call((quickMaydays+2)*quickMaydayPeriod, orb.Point{8, 47.002})
	require.Equal(t, []string{"47.00200,8.00000"}, said)
}
