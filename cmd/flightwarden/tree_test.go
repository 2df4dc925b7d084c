package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTreeCommands(t *testing.T) {
	tree := func(body string) string {
		return write(t, "tree.xml", `<root BTCPP_format="4"><BehaviorTree ID="Main">`+body+`</BehaviorTree></root>`)
	}
	unsafe := tree("<ExecuteMission/>")
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{[]string{"tree", "check"}, 0, "PROVEN in"},
		{[]string{"tree", "check", unsafe}, exitFailed, "BROKEN: immediate landing"},
		{[]string{"tree", "check", tree("<Fly/>")}, exitBadInput, `tree.xml:1: unknown node "Fly"`},
		{[]string{"tree", "show"}, 0, "├─ SubTree[Landings]"},
		{[]string{"tree", "show", "--format", "mermaid"}, 0, "flowchart"},
		{[]string{"tree", "nodes"}, 0, `<Condition ID="IsValueAbove">`},
		{[]string{"tree", "trace", "--tick", "", "--tick", "IsWithinGeofence=false"}, 0, "ExecuteMission.halt()"},
		{[]string{"tree", "trace", "--tick", "IsWet=true"}, exitBadInput, `no leaf, timer or cause called "IsWet"`},
		{[]string{"run", "--link", "udpin://127.0.0.1:0", "--authority", "command", "--set", "tree=" + unsafe, "--set", "state_dir=" + t.TempDir()}, exitFailed, "is not proven"},
	} {
		status, stdout, stderr := run(t.Context(), c.args...)
		require.Equal(t, c.status, status, c.args)
		require.Contains(t, stdout+stderr, c.says)
	}
}
