package bt_test

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/flightwarden/flightwarden/bt"
)

var models = []bt.Model{
	{ID: "Go"},
	{ID: "Set", Ports: []bt.Port{{Name: "to", Type: bt.Output}}},
	{ID: "Is", Condition: true, Ports: []bt.Port{{Name: "x", Type: bt.Input, Doc: "a < b"}, {Name: "limit", Default: "1"}}},
}

func files(pathsAndTexts ...string) fstest.MapFS {
	all := fstest.MapFS{}
	for i := 0; i < len(pathsAndTexts); i += 2 {
		all[pathsAndTexts[i]] = &fstest.MapFile{Data: []byte(pathsAndTexts[i+1])}
	}
	return all
}

func define(id, body string) string {
	return fmt.Sprintf(`<BehaviorTree ID="%s">%s</BehaviorTree>`, id, body)
}

// document puts its content on line 2.
func document(content string) string { return "<root BTCPP_format='4'>\n" + content + "</root>" }

func load(text string) (*bt.Spec, error) {
	spec, _, err := bt.Loader{Models: models, FS: files("main.xml", text)}.Load("main.xml")
	return spec, err
}

const savedByAnEditor = `<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4"
      main_tree_to_execute="Main">
  <BehaviorTree ID="Spare"><Is x="{a}" limit="{b}"/></BehaviorTree>
  <BehaviorTree ID="Main" _description="ours">
    <!-- a comment -->
    <Control ID="Sequence" name="süd">
      <Condition ID="Is" x="{=}" limit="" _skipIf=""/>
      <SubTree ID="Part" given="{outer}" most="7"/>
      <SubTree ID="Part" most="8" _autoremap="true"/>
      <SubTree ID="Part"/>
      <Action ID="Go"/>
    </Control>
  </BehaviorTree>
  <BehaviorTree ID="Part">
    <Fallback><Is x="{given}" limit="{most}"/><Set to="{@top}"/></Fallback>
  </BehaviorTree>
  <TreeNodesModel>
    <Condition ID="Is" editable="true"><input_port name="x">Words.</input_port></Condition>
    <SubTree ID="Part" editable="true"><input_port name="most" default="9"/></SubTree>
  </TreeNodesModel>
</root>`

func TestAnEditorsFileLoadsHoweverItWasSaved(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(savedByAnEditor, "UTF-8", "UTF-16", 1))
	require.NoError(t, err)
	for _, text := range []string{savedByAnEditor, "\ufeff" + strings.ReplaceAll(savedByAnEditor, "\n", "\r\n"), utf16} {
		spec, err := load(text)
		require.NoError(t, err)
		require.Equal(t, `Sequence[süd]
├─ Is limit=1 x={x}
├─ SubTree[Part] given={outer} most=7
│  └─ Fallback
│     ├─ Is limit=7 x={outer}
│     └─ Set to={top}
├─ SubTree[Part] most=8
│  └─ Fallback
│     ├─ Is limit=8 x={given}
│     └─ Set to={top}
├─ SubTree[Part] most=9
│  └─ Fallback
│     ├─ Is limit=9 x={#11/given}
│     └─ Set to={top}
└─ Go
`, spec.Outline())
	}
}

func TestIncludesAreRelativeAndReplaceTheLibrarysTrees(t *testing.T) {
	spec, read, err := bt.Loader{
		Models: models,
		FS: files("main.xml", document(`<include path="a/b.xml"/><include path="a/c.xml"/>`+define("Main", `<SubTree ID="Outer"/>`)),
			"a/b.xml", document(`<include path="c.xml"/>`), "a/c.xml", document(define("Inner", `<Go/>`)),
		),
		Library: files("l.xml", document(define("Outer", `<SubTree ID="Inner"/>`)+define("Inner", `<Is/>`))),
	}.Load("main.xml")
	require.NoError(t, err)
	require.Len(t, read, 3)
	require.Equal(t, "a/c.xml:2", spec.Children[0].Children[0].Place)
}

func TestEachFaultIsNamedWithItsLine(t *testing.T) {
	main := func(body string) string { return define("Main", body) }
	doubling := define("T0", "<Go/>")
	for i := range 40 {
		doubling += define(fmt.Sprint("T", i+1), fmt.Sprintf(`<Sequence><SubTree ID="T%d"/><SubTree ID="T%[1]d"/></Sequence>`, i))
	}
	for _, c := range [][2]string{
		{main(`<Fly/>`), `unknown node "Fly"`},
		{main(`<Is y="1"/>`), "unknown port y; it has x, limit"},
		{main(`<Is limit="0,5"/>`), "not a number"},
		{main(`<Is limit="NaN"/>`), "not a number"},
		{main(`<Is limit="{x}"/>`), "fixed at load"},
		{main(`<Is x="1" x="2"/>`), "given twice"},
		{main(`<Set to="x"/>`), "an {entry} to write"},
		{main(`<Go _skipIf="a"/>`), "pre- and post-conditions"},
		{main(`<Script code="a:=1"/>`), "scripts"},
		{main(`<Go><Go/></Go>`), "no children"},
		{main(`<Sequence/>`), "needs a child"},
		{main(`<Inverter><Go/><Go/></Inverter>`), "one child"},
		{main(`<IfThenElse><Go/></IfThenElse>`), "two or three"},
		{main(`<Parallel success_count="2"><Go/></Parallel>`), "from -1 to 1"},
		{main(`<Parallel failure_count="0"><Go/></Parallel>`), "not 0"},
		{main(`<Parallel failure_count="1" success_policy="SUCCESS_ONE"><Go/></Parallel>`), "both"},
		{main(`<Parallel failure_policy="ALL"><Go/></Parallel>`), "FAILURE_ALL"},
		{main(`<Timeout><Go/></Timeout>`), "needs the port msec"},
		{main(`<SubTree ID="Other"/>`), `no tree "Other"`},
		{main(`<SubTree ID="A" z="1"/>`) + define("A", "<Go/>"), "no port z"},
		{main(`<SubTree ID="A"/>`) + define("A", `<SubTree ID="A"/>`), "a cycle: Main > A > A"},
		{main(`<Go/>`) + main(`<Go/>`), "already defined"},
		{main(`Go<Go/>`), "stray text"},
		{main(`<Go>`), "bad XML"},
		{main(`<Go name="a&#x85;b"/>`), "control character"},
		{`<include path="main.xml"/>`, "includes itself"},
		{`<include path="none.xml"/>`, "does not exist"},
		{main(strings.Repeat("<Inverter>", 99)), "64 deep"},
		{doubling, "2000 nodes or 64 levels"},
	} {
		_, err := load(document(c[0]))
		assert.ErrorContains(t, err, "main.xml:2: ", c[1])
		assert.ErrorContains(t, err, c[1])
	}
	_, err := load(strings.Replace(savedByAnEditor, `<Is x="{a}"`, `<Was x="{a}"`, 1))
	assert.ErrorContains(t, err, "main.xml:4: unknown node", "in a tree that is not used")
}

func TestTimersRunOnTheCallersClock(t *testing.T) {
	spec, err := load(document(define("Main", `<Timeout msec="3000"><Delay delay_msec="1000"><Go/></Delay></Timeout>`)))
	require.NoError(t, err)
	r := newRig(t)
	tree, err := spec.Build(func(s *bt.Spec) *bt.Node { return r.do(s.ID) })
	require.NoError(t, err)
	for _, step := range []struct {
		ms     int
		status bt.Status
		trace  string
	}{{500, bt.Running, ""}, {1499, bt.Running, ""}, {1500, bt.Running, "Go"}, {3499, bt.Running, "Go"}, {3500, bt.Failure, "~Go"}, {9000, bt.Running, ""}, {10000, bt.Running, "Go"}} {
		require.Equal(t, step.status, tree.Tick(time.Duration(step.ms)*time.Millisecond))
		r.logged(step.trace)
	}
}

func TestNamesStayTextInMermaid(t *testing.T) {
	spec, err := load(document(define("Main", `<Inverter name='"]&lt;b>'><Is/></Inverter>`)))
	require.NoError(t, err)
	require.Equal(t, "flowchart LR\n  n0[\"Inverter[#34;]#60;b#62;]\"]\n  n0 --> n1([\"Is limit=1\"])\n", spec.Mermaid())
}

func TestTheNodeModelListsLeavesAndPorts(t *testing.T) {
	var out strings.Builder
	require.NoError(t, bt.WriteModels(&out, models))
	require.NoError(t, xml.Unmarshal([]byte(out.String()), &struct{}{}))
	for _, part := range []string{`<Action ID="Go">`, `<Condition ID="IsLatched">`, `<output_port name="to"`, `name="limit" type="double" default="1"`, "a &lt; b"} {
		require.Contains(t, out.String(), part)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(savedByAnEditor)
	f.Add(document(define("Main", `<Repeat num_cycles="2"><ParallelAll><WhileDoElse><Is/><Go/></WhileDoElse><Delay delay_msec="1"><Go/></Delay></ParallelAll></Repeat>`)))
	f.Fuzz(func(t *testing.T, text string) {
		spec, err := load(text)
		if err != nil {
			require.Contains(t, err.Error(), "main.xml")
			return
		}
		turn := 0
		tree, err := spec.Build(func(s *bt.Spec) *bt.Node {
			return bt.Action(s.ID, func() bt.Status { turn++; return bt.Status(1 + turn%3) }, nil)
		})
		if err != nil {
			require.ErrorContains(t, err, "run in parallel and both write")
			return
		}
		for now := time.Duration(0); now < 8*time.Second; now += time.Second {
			require.NotEqual(t, bt.Idle, tree.Tick(now))
			tree.Restore(tree.AppendState(nil))
		}
	})
}
