package bt_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/bt"
)

func TestPriorityBranchesPreEmptLowerOnes(t *testing.T) {
	for _, c := range []struct{ urgent, urgentActions, lesser, lesserActions, routine string }{
		{"A", "A1 A2", "B", "B1 B2", "Default"},
		{"Emergency", "Stop Alert", "Warning", "Slow Log", "Operate"},
		{"Fire", "Extinguish Evacuate CallBrigade", "Intruder", "Track Alarm CallGuards", "Patrol"},
		{"Storm", "Crawl LidarOnly Hazards", "Rain", "Slow DropBack", "Drive"},
		{"LandNow", "Descend Mayday", "LandSoon", "Divert Telemetry", "Fly"},
	} {
		t.Run(c.urgent, func(t *testing.T) {
			halts := func(actions string) string { return "~" + strings.ReplaceAll(actions, " ", " ~") }
			r := newRig(t)
			tick := func(trace ...string) { t.Helper(); r.tick(bt.Running, strings.Join(trace, " ")) }
			r.build(bt.ReactiveFallback("root",
				bt.Sequence("urgent", r.is(c.urgent), r.together(bt.SuccessAll, bt.FailureOne, c.urgentActions)),
				bt.Sequence("lesser", r.is(c.lesser), r.together(bt.SuccessAll, bt.FailureOne, c.lesserActions)),
				r.do(c.routine)))

			tick(c.urgent, c.lesser, c.routine)
			r.set(bt.Success, c.lesser)
			tick(c.urgent, c.lesser, c.lesserActions, halts(c.routine))
			tick(c.urgent, c.lesserActions)
			r.set(bt.Success, c.urgent)
			tick(c.urgent, c.urgentActions, halts(c.lesserActions))
			r.set(bt.Failure, c.urgent, c.lesser)
			tick(c.urgentActions) // a plain Sequence does not look back at its condition
			r.tree.Halt()
			r.logged(halts(c.urgentActions))
			tick(c.urgent, c.lesser, c.routine)
		})
	}
}

func TestReactiveFallbackStopsAtTheFirstChildThatDoesNotFail(t *testing.T) {
	r := newRig(t)
	r.build(bt.ReactiveFallback("root", r.do("A"), r.do("B"), r.do("C")))
	r.set(bt.Failure, "A").set(bt.Success, "B").tick(bt.Success, "A B")
	r.set(bt.Failure, "B").tick(bt.Running, "A B C")
	r.set(bt.Success, "B").tick(bt.Success, "A B ~C")
	r.set(bt.Failure, "B", "C").tick(bt.Failure, "A B C")
}

func TestPreEmptionSkipsTheBranchesBetween(t *testing.T) {
	r := newRig(t)
	r.build(bt.ReactiveFallback("root",
		bt.Sequence("a", r.is("IsA"), r.do("A")), bt.Sequence("b", r.is("IsB"), r.do("B")), r.do("C")))
	r.tick(bt.Running, "IsA IsB C")
	r.set(bt.Success, "IsA", "IsB").tick(bt.Running, "IsA A ~C")
}

func TestLowBatteryEndsTheMission(t *testing.T) {
	t.Run("ReactiveFallback switches within one tick", func(t *testing.T) {
		r := newRig(t)
		r.build(bt.ReactiveFallback("root", bt.Sequence("return", r.is("Low"), r.do("Return")), r.do("Mission")))
		r.tick(bt.Running, "Low Mission")
		r.set(bt.Success, "Low").tick(bt.Running, "Low Return ~Mission")
	})
	inParallel := func(t *testing.T, sequence func(string, ...*bt.Node) *bt.Node) *rig {
		r := newRig(t)
		r.build(bt.Parallel("root", bt.SuccessOne, bt.FailureAll,
			sequence("return", r.is("Low"), r.do("Return")),
			sequence("mission", bt.Inverter(r.is("Low")), r.do("Mission"))))
		r.tick(bt.Running, "Low Low Mission")
		return r.set(bt.Success, "Low")
	}
	t.Run("Parallel of plain sequences runs both at once", func(t *testing.T) {
		r := inParallel(t, bt.Sequence)
		r.tick(bt.Running, "Low Return Mission")
		r.set(bt.Success, "Return").tick(bt.Success, "Return Mission ~Mission")
	})
	t.Run("Parallel of reactive sequences asks twice", func(t *testing.T) {
		inParallel(t, bt.ReactiveSequence).tick(bt.Running, "Low Return Low ~Mission")
	})
}

func TestParallelTicksFinishedChildrenToo(t *testing.T) {
	r := newRig(t)
	r.build(r.together(bt.SuccessAll, bt.FailureOne, "A B C"))
	r.set(bt.Success, "B").tick(bt.Running, "A B C")
	r.tick(bt.Running, "A B C")
	r.set(bt.Running, "B").set(bt.Failure, "A").tick(bt.Failure, "A B C ~B ~C")
}

func TestParallelPolicies(t *testing.T) {
	status := map[byte]bt.Status{'R': bt.Running, 'S': bt.Success, 'F': bt.Failure}
	pairs := strings.Fields("RR RS RF SR SS SF FR FS FF")
	for _, c := range []struct {
		success bt.SuccessPolicy
		failure bt.FailurePolicy
		want    string // a letter for each pair
	}{
		{bt.SuccessAll, bt.FailureOne, "RRFRSFFFF"},
		{bt.SuccessAll, bt.FailureAll, "RRRRSRRRF"},
		{bt.SuccessOne, bt.FailureOne, "RSFSSFFFF"},
		{bt.SuccessOne, bt.FailureAll, "RSRSSSRSF"},
	} {
		for i, pair := range pairs {
			r := newRig(t)
			r.build(r.together(c.success, c.failure, "A B"))
			trace := "A B"
			if at := strings.IndexByte(pair, 'R'); at >= 0 && c.want[i] != 'R' {
				trace += " ~" + "AB"[at:at+1]
			}
			r.set(status[pair[0]], "A").set(status[pair[1]], "B").tick(status[c.want[i]], trace)
		}
	}
}

func TestForceSuccessKeepsAFailedMaydayFromHaltingTheDescent(t *testing.T) {
	r := newRig(t)
	r.build(bt.Parallel("land", bt.SuccessAll, bt.FailureOne, r.do("Descend"), bt.ForceSuccess(r.do("Mayday"))))
	r.set(bt.Failure, "Mayday").tick(bt.Running, "Descend Mayday")
	r.set(bt.Success, "Descend").tick(bt.Success, "Descend Mayday")
}

func TestDecorators(t *testing.T) {
	for _, c := range []struct{ child, inverted, forced bt.Status }{
		{bt.Running, bt.Running, bt.Running},
		{bt.Success, bt.Failure, bt.Success},
		{bt.Failure, bt.Success, bt.Success},
		{bt.Idle, bt.Success, bt.Success}, // no valid result, so a failure
		{99, bt.Success, bt.Success},
	} {
		r := newRig(t)
		r.build(bt.Inverter(r.do("A")))
		r.set(c.child, "A").tick(c.inverted, "A")
		r.build(bt.ForceSuccess(r.do("A")))
		r.set(c.child, "A").tick(c.forced, "A")
	}
}

func TestAnActionRunsOnlyWhileItsGuardHolds(t *testing.T) {
	for guard, action := range map[string]string{
		"Localised": "Navigate", "LinkAlive": "RemoteTask", "EnergyToReturn": "Mission", "InsideFence": "Move",
	} {
		r := newRig(t)
		r.build(bt.ReactiveSequence("root", r.is(guard), r.do(action)))
		r.tick(bt.Failure, guard)
		r.set(bt.Success, guard).tick(bt.Running, guard+" "+action)
		r.tick(bt.Running, guard+" "+action)
		r.set(bt.Failure, guard).tick(bt.Failure, guard+" ~"+action)
		r.tick(bt.Failure, guard)
	}
}

func TestGuardsAreCheckedInOrderUpToTheFirstFailure(t *testing.T) {
	for failing, trace := range map[string]string{"A": "A ~Act", "B": "A B ~Act", "C": "A B C ~Act"} {
		r := newRig(t)
		r.build(bt.ReactiveSequence("root", r.is("A"), r.is("B"), r.is("C"), r.do("Act")))
		r.set(bt.Success, "A", "B", "C").tick(bt.Running, "A B C Act")
		r.set(bt.Failure, failing).tick(bt.Failure, trace)
	}
}

func TestAnEarlierRunningChildHaltsALaterOne(t *testing.T) {
	r := newRig(t)
	r.build(bt.ReactiveSequence("root", r.do("A"), r.do("B")))
	r.set(bt.Success, "A").tick(bt.Running, "A B")
	r.set(bt.Running, "A").tick(bt.Running, "A ~B")
}

func TestSequenceAndFallbackResumeUntilTheyFinishOrAreHalted(t *testing.T) {
	for carryOn, control := range map[bt.Status]func(string, ...*bt.Node) *bt.Node{bt.Success: bt.Sequence, bt.Failure: bt.Fallback} {
		r := newRig(t)
		r.build(control("root", r.do("A"), r.do("B"), r.do("C")))
		r.set(carryOn, "A").tick(bt.Running, "A B")
		r.tick(bt.Running, "B")
		r.tree.Halt()
		r.tick(bt.Running, "~B A B")
		r.set(carryOn, "B", "C").tick(carryOn, "B C")
		r.tick(carryOn, "A B C")
	}
}

func TestALatchOutlivesItsCauseAndAHaltButNotARelease(t *testing.T) {
	r := newRig(t)
	latched := func(cause, action string) *bt.Node {
		return bt.ReactiveSequence(action,
			bt.Fallback("trigger", bt.IsLatched(action), bt.Sequence("set", r.is(cause), bt.SetLatch(action))),
			r.do(action))
	}
	root := bt.ReactiveFallback("root", latched("Empty", "Land"), latched("Low", "Return"), r.do("Fly"))
	r.build(root)
	r.set(bt.Success, "Low").tick(bt.Running, "Empty Low Return")
	r.set(bt.Failure, "Low").tick(bt.Running, "Empty Return")
	r.tree.Halt()
	r.tick(bt.Running, "~Return Empty Return")

	first := r.tree
	r.build(root)
	r.tick(bt.Running, "Empty Low Fly") // a second tree of the same nodes has its own state

	r.tree = first
	r.tree.Release()
	r.tick(bt.Running, "~Return Empty Low Fly")
}

func TestNewTreeRefusals(t *testing.T) {
	r := newRig(t)
	twice := r.do("A")
	for want, root := range map[string]*bt.Node{
		"root > inner > A: the node is used twice": bt.Sequence("root", twice, bt.Fallback("inner", twice)),
		"root > inner: a control node needs":       bt.Sequence("root", bt.ReactiveFallback("inner")),
		"the root is nil":                          nil,
		"Inverter: child 1 is nil":                 bt.Inverter(nil),
		"A: the leaf's function is nil":            bt.Action("A", nil, nil),
		"not made by a constructor":                {},
		"root: unknown policy":                     bt.Parallel("root", 2, bt.FailureOne, r.do("A")),
		`root: A and C run in parallel and both write "speed"`: bt.Parallel("root", bt.SuccessAll, bt.FailureOne,
			r.do("A").Writes("mode", "speed"), bt.Sequence("inner", r.do("B"), r.do("C").Writes("speed"))),
	} {
		_, err := bt.NewTree(root)
		assert.ErrorContains(t, err, want)
	}
}

func TestOneChildOfAParallelMayWriteAnEntryTwice(t *testing.T) {
	r := newRig(t)
	r.build(bt.Parallel("root", bt.SuccessAll, bt.FailureOne,
		bt.Sequence("inner", r.do("A").Writes("speed"), r.do("B").Writes("speed")), r.do("C").Writes("alert")))
	r.tick(bt.Running, "A C")
}
