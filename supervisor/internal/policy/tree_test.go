package policy

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/proof"
)

const (
	useLandings = `<SubTree ID="Landings"/>`
	useFlight   = `<SubTree ID="ContinueFlight"/>`
	landBranch  = `<Sequence><IsImmediateLandingRequired/><SubTree ID="Land"/></Sequence>`
	siteBranch  = `<Sequence><IsEmergencyLandingRequired/><SubTree ID="Divert"/></Sequence>`
	isRaining   = `<IsValueAbove name="Rain" value="{@named.RAIN}" threshold="0.5" recover_at="0.2"/>`
)

func within(tag string, children ...string) string {
	name, _, _ := strings.Cut(tag, " ")
	return "<" + tag + ">" + strings.Join(children, "") + "</" + name + ">"
}

func use(id string) string { return `<SubTree ID="` + id + `"/>` }

// treeFile is the shipped tree with one subtree replaced.
func treeFile(t *testing.T, id, body string) string {
	path := filepath.Join(t.TempDir(), "tree.xml")
	text := within(`root BTCPP_format="4"`, within(`BehaviorTree ID="`+id+`"`, body))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func withRule(rule string) string { return within("ReactiveFallback", useLandings, rule, useFlight) }

func verdictOn(t *testing.T, id, body string, nodes ...Node) proof.Result {
	tree, err := LoadTree(treeFile(t, id, body), nodes...)
	require.NoError(t, err)
	return tree.Verdict()
}

func TestTheShippedTreeIsProvenWithNoWarning(t *testing.T) {
	Verdict := Shipped().Verdict()
	require.True(t, Verdict.Proven(), Verdict)
	require.Empty(t, Verdict.Warnings)
}

func BenchmarkShippedTree(b *testing.B) {
	b.Run("prove", func(b *testing.B) {
		for b.Loop() {
			proof.Prove(Shipped().Root, shippedLeaves.roles())
		}
	})
	b.Run("tick", func(b *testing.B) {
		p := inFlight(b, Shipped())
		for b.Loop() {
			p.Decide(0, 0, true)
		}
	})
}

func TestBrokenTreesAreCaughtByTheirShortestRun(t *testing.T) {
	const descent, mayday = "<ExecuteVerticalDescent/>", "<BroadcastMayday/>"
	literal := within(`Parallel failure_policy="FAILURE_ONE"`, descent, mayday)
	flight := func(guarded string) string { return within("ReactiveFallback", guarded, use("Recovery")) }
	for name, c := range map[string]struct {
		id, body string
		property proof.Property
		ticks    int
		shows    string
	}{
		"a failed mayday under FAILURE_ONE": {"Land", literal, proof.AlertHarmless, 1, "BroadcastMayday → FAILURE ExecuteVerticalDescent.halt()"},
		"a refused descent under it":        {"Land", literal, proof.Latched, 1, "ExecuteVerticalDescent → FAILURE BroadcastMayday → RUNNING"},
		"a mayday that ends the Parallel": {
			"Land", within(`Parallel success_policy="SUCCESS_ONE" failure_policy="FAILURE_ALL"`, descent, mayday), proof.Latched, 1, "BroadcastMayday → SUCCESS ExecuteVerticalDescent.halt()",
		},
		"a descent that may finish":      {"Land", within("ForceSuccess", descent), proof.Latched, 2, "Tick 2: SubTree[Landings]: Sequence[immediate-landing]: IsImmediateLandingRequired → FAILURE"},
		"guards under a plain Sequence":  {"ContinueFlight", flight(within("Sequence", use("Guards"), use("Mission"))), proof.Guarded, 2, "may turn false here, and ExecuteMission"},
		"a rule's guard under one":       {"Mission", within("Sequence", within("Inverter", isRaining), "<ExecuteMission/>"), proof.Guarded, 2, "may turn true here"},
		"a guard under IfThenElse":       {"Mission", within("IfThenElse", isRaining, use("Slow"), "<ExecuteMission/>"), proof.Guarded, 2, "may turn true here, and ExecuteMission"},
		"swapped landings":               {"Landings", within("ReactiveFallback", siteBranch, landBranch), proof.ImmediateLanding, 1, "IsEmergencyLandingRequired → SUCCESS"},
		"the mission first":              {"Flightwarden", within("ReactiveFallback", useFlight, useLandings), proof.ImmediateLanding, 1, "intent: continue"},
		"a plain Fallback at the root":   {"Flightwarden", within("Fallback", useLandings, useFlight), proof.ImmediateLanding, 2, "not checked"},
		"no immediate landing":           {"Landings", siteBranch, proof.ImmediateLanding, 1, "not checked"},
		"no emergency landing":           {"Landings", landBranch, proof.EmergencyLanding, 1, "not checked"},
		"a delayed landing":              {"Land", within(`Delay delay_msec="10"`, descent), proof.ImmediateLanding, 1, "is true, and no flight action"},
		"a return that does not latch":   {"Flightwarden", withRule(within("ReactiveSequence", isRaining, use("Return"))), proof.Latched, 2, "ReturnToBase.halt()"},
		"a return that times out":        {"Flightwarden", withRule(within("Sequence", isRaining, within(`Timeout msec="9999999"`, use("Return")))), proof.Latched, 2, "Timeout expires"},
		"a hold that outranks a return":  {"Flightwarden", withRule(within("ReactiveSequence", isRaining, use("Hold"))), proof.Latched, 2, "return had begun, and then EmergencyStop"},
		"a fence hold that is resumed":   {"Guards", "<IsWithinGeofence/>", proof.Latched, 2, "had begun, and then ExecuteMission"},
		"a landing below a diversion":    {"Flightwarden", withRule(within("Sequence", isRaining, use("Land"))), proof.Latched, 2, "land had begun, and then NavigateTo"},
		"the fifth refusal":              {"Land", within(`RetryUntilSuccessful num_attempts="5"`, within("ForceFailure", descent)), proof.Latched, 5, "Tick 5:"},
		"no recovery":                    {"Recovery", "<AlwaysFailure/>", proof.OneIntent, 1, "intent: none"},
		"a mission behind an alert":      {"Mission", within("WhileDoElse", "<LogWarning/><ExecuteMission/>"), proof.OneIntent, 1, "intent: none"},
		"an alert left running":          {"Mission", within("Parallel", use("Slow"), within("ForceSuccess", within("WhileDoElse", "<LogWarning/><SendAlert/>"))), proof.Halted, 2, "neither ticked nor halted"},
		"two flight actions in parallel": {"Mission", within("Parallel", "<ReduceSpeed/><ExecuteMission/>"), proof.SeparateWrites, 0, `both write "intent"`},
	} {
		t.Run(name, func(t *testing.T) {
			Verdict := verdictOn(t, c.id, c.body)
			require.False(t, Verdict.Proven())
			for _, failure := range Verdict.Failures {
				if failure.Property == c.property {
					require.Equal(t, c.ticks, failure.Ticks, Verdict)
					require.Contains(t, strings.Join(strings.Fields(failure.Trace+failure.How), " "), c.shows)
					return
				}
			}
			t.Fatal(Verdict)
		})
	}
}

func TestEachKindOfRuleCanBeProvenWhereTheManualPutsIt(t *testing.T) {
	flight := func(guarded ...string) string {
		return within("ReactiveFallback", within("ReactiveSequence", guarded...), use("Recovery"))
	}
	for _, c := range [][2]string{
		{"Flightwarden", withRule(within("Sequence", isRaining, use("Return")))},
		{"Flightwarden", withRule(within("Sequence", isRaining, use("Divert")))},
		{"Flightwarden", within("ReactiveFallback", within("Sequence", isRaining, use("Land")), useLandings, useFlight)},
		{"ContinueFlight", flight(use("Guards"), within("Inverter", isRaining), use("Mission"))},
		{"ContinueFlight", flight(use("Guards"), within("ReactiveFallback", within("ReactiveSequence", isRaining, use("Slow")), use("Mission")))},
	} {
		Verdict := verdictOn(t, c[0], c[1])
		require.True(t, Verdict.Proven(), Verdict)
		require.Empty(t, Verdict.Warnings)
	}
}

func TestAGuardThatIsLeftOutOrBypassedIsNamed(t *testing.T) {
	shipped, err := fs.ReadFile(missions.Trees(), "guards.xml")
	require.NoError(t, err)
	_, guards, _ := strings.Cut(string(shipped), `<BehaviorTree ID="Guards">`)
	guards, _, _ = strings.Cut(guards, "</BehaviorTree>")
	for _, instead := range []string{"", within("ForceSuccess", "<IsWithinGeofence/>")} {
		Verdict := verdictOn(t, "Guards", strings.Replace(guards, "<IsWithinGeofence/>", instead, 1))
		require.True(t, Verdict.Proven())
		require.Equal(t, []string{"the mission can go on while IsWithinGeofence is false"}, Verdict.Warnings)
	}
}

func TestOnlyAProvenTreeMayCommand(t *testing.T) {
	for says, mission := range map[string]string{
		"BROKEN":   "<AlwaysSuccess/>",
		"UNPROVEN": within("Parallel", use("Slow"), strings.Repeat(within("ForceSuccess", "<LogWarning/>"), 900)),
	} {
		tree, err := LoadTree(treeFile(t, "Mission", mission))
		require.NoError(t, err)
		require.ErrorContains(t, tree.MayCommand(nil), says)
	}
}

func TestARuleThatCouldNeverWorkIsRefused(t *testing.T) {
	for ports, says := range map[string]string{
		`value="{@height_ft}" threshold="1"`:               "no value {height_ft}; there are battery_pct",
		`value="{height_m}" threshold="1"`:                 "private to this subtree",
		`value="{@named.RAIN_SENSOR}" threshold="1"`:       "1 to 10 bytes",
		`value="3" threshold="1"`:                          "must be an {entry}",
		`value="{@height_m}" threshold="1" recover_at="2"`: "safe side",
		`value="{@height_m}" threshold="1" for_s="0"`:      "for_s must be",
	} {
		_, err := LoadTree(treeFile(t, "Guards", "<IsValueAbove "+ports+"/>"))
		require.ErrorContains(t, err, "tree.xml:1: IsValueAbove")
		require.ErrorContains(t, err, says)
	}
}

// inFlight returns a run of a tree, for an aircraft in the air.
func inFlight(t testing.TB, tree *Tree) *Policy {
	p, err := New(tree, mavlink.NewVehicle(mavlink.Options{}), &assess.Situation{Armed: true, Flying: true, Map: &airspace.Map{}})
	require.NoError(t, err)
	return p
}

func returningOn(t *testing.T, rule string, nodes ...Node) *Policy {
	tree, err := LoadTree(treeFile(t, "Flightwarden", withRule(within("Sequence", rule, use("Return")))), nodes...)
	require.NoError(t, err)
	return inFlight(t, tree)
}

func TestAComparisonNeedsAgreeingFreshSamples(t *testing.T) {
	// One character a second: high, middling, low, no sample, or a takeover with a high one.
	for samples, want := range map[string]string{
		"hhhmmmlll":            "..!!!!!!.",
		"hmmmm":                ".....",
		"h       ":             "........",
		"hhh      h":           "..!!!!!!..",
		"hhhTlllllllllhhh":     "..!.............",
		"hhhT            hhh":  "..!................",
		"hhhTlllllllllllllhhh": "..!................!",
	} {
		c, got := returningOn(t, isRaining), ""
		rain := c.vehicle.NamedValue("RAIN")
		for _, sample := range samples {
			if c.now += time.Second; sample != ' ' {
				rain.Value, rain.At, rain.Known = map[rune]float64{'h': 1, 'T': 1, 'm': 0.3}[sample], c.now, true
			}
			c.JudgeRules(c.now, sample == 'T')
			got += map[bool]string{true: "!", false: "."}[c.rules[0].alarm && !c.rules[0].muted]
		}
		require.Equal(t, want, got, samples)
	}
}

func TestGoNodesShareValuesAndAreAskedOnceATick(t *testing.T) {
	asked := 0
	count := Node{ID: "Count", Ports: []bt.Port{{Name: "to", Type: bt.Output}},
		NewAction: func(s *bt.Spec, board *bt.Blackboard) (func(time.Duration) bt.Status, func()) {
			to := s.Entry(board, "to")
			return func(now time.Duration) bt.Status { n, _ := to.Get(); to.Set(now, n+1); return bt.Success }, nil
		}}
	isFew := Node{ID: "IsFew", Guard: true, Ports: []bt.Port{{Name: "of", Type: bt.Input}},
		NewCondition: func(s *bt.Spec, board *bt.Blackboard) func(time.Duration) bool {
			of := s.Entry(board, "of")
			return func(time.Duration) bool { asked++; n, _ := of.Get(); return n < 2 }
		}}
	c := returningOn(t, `<Count to="{n}"/>`+strings.Repeat(within("Inverter", `<IsFew name="Many" of="{n}"/>`), 2), count, isFew)
	for _, want := range []string{"", "", "Many"} {
		c.JudgeRules(0, false)
		intent, _ := c.Decide(0, 0, true)
		require.Equal(t, want, intent.Rule)
	}
	require.Equal(t, 3, asked)
	Verdict := verdictOn(t, "Guards", within("Parallel", `<Count to="{n}"/><Count to="{n}"/>`), count)
	require.Equal(t, proof.SeparateWrites, Verdict.Failures[0].Property)
}

func TestASteadyTickOfTheTreeAllocatesNothing(t *testing.T) {
	var rules string
	for name := range values {
		rules += `<IsValueBelow value="{` + name + `}" threshold="-1"/>`
	}
	c := returningOn(t, isRaining+rules)
	require.Zero(t, testing.AllocsPerRun(100, func() {
		c.JudgeRules(0, false)
		c.Decide(0, 0, true)
	}))
}
