package bt_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/bt"
)

// The tree is also run with a save and a restore between ticks, to show that
// AppendState loses nothing.
func TestBehaviorTreeCPPsRecordedTraces(t *testing.T) {
	data, err := os.ReadFile(filepath.Join(cmp.Or(os.Getenv("FLIGHTWARDEN_TESTDATA"), "../../shared/data"), "trees/btcpp-traces.jsonl"))
	if os.IsNotExist(err) {
		t.Skip("no recorded traces: set FLIGHTWARDEN_TESTDATA")
	}
	require.NoError(t, err)
	cases := 0
	for line := range bytes.Lines(data) {
		var recorded trace
		require.NoError(t, json.Unmarshal(line, &recorded))
		recorded.check(t, false)
		recorded.check(t, true)
		cases++
	}
	require.NotZero(t, cases)
	t.Log(cases, "traces match")
}

type trace struct {
	Seed      int
	XML, Halt string
	Ticks     []string
}

func (c trace) check(t *testing.T, restoring bool) {
	script := []bt.Port{{Name: "s", Type: bt.Text}}
	spec, _, err := bt.Loader{FS: files("main.xml", c.XML), Models: []bt.Model{{ID: "Act", Ports: script}, {ID: "Cond", Condition: true, Ports: script}}}.Load("main.xml")
	require.NoError(t, err)
	var tick int
	var events []string
	tree, err := spec.Build(func(s *bt.Spec) *bt.Node {
		mark := "+"
		run := func() bt.Status {
			letter := s.Ports["s"][tick : tick+1]
			events = append(events, s.Name+mark+letter)
			if mark = "+"; letter == "R" {
				mark = "."
			}
			return bt.Status(strings.Index("IRSF", letter))
		}
		if s.Model.Condition {
			return bt.Condition(s.Name, func() bool { return run() == bt.Success })
		}
		return bt.Action(s.Name, run, func() { events, mark = append(events, s.Name+"!"), "+" })
	})
	require.NoError(t, err)
	for tick = range c.Ticks {
		status := tree.Tick(0)
		require.Equal(t, c.Ticks[tick], status.String()[:1]+":"+strings.Join(events, " "), "seed %d, tick %d", c.Seed, tick)
		if events = nil; restoring {
			tree.Restore(tree.AppendState(nil))
		}
	}
	tree.Halt()
	require.Equal(t, c.Halt, strings.Join(events, " "), "seed %d", c.Seed)
}
