package policy

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

// edited loads the shipped files with one piece of text replaced.
func edited(t *testing.T, from, to string) (*Tree, error) {
	dir, found := t.TempDir(), 0
	require.NoError(t, os.CopyFS(dir, missions.Trees()))
	paths, _ := filepath.Glob(filepath.Join(dir, "*.xml"))
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		found += strings.Count(string(text), from)
		require.NoError(t, os.WriteFile(path, []byte(strings.Replace(string(text), from, to, 1)), 0o600))
	}
	require.Equal(t, 1, found, from)
	return LoadTree(filepath.Join(dir, missions.MainTree))
}

func TestTheShippedXMLGivesEachCauseTheActionThatItsDescriptorSays(t *testing.T) {
	for c := range cause.Actionable.All() {
		require.Equal(t, c.Action(), Shipped().Responses.To(c), c)
		require.LessOrEqual(t, len(c.MaydayWords()), 10, c)
	}
}

func TestEditingOneLineChangesOneResponse(t *testing.T) {
	for _, c := range []struct {
		from, to string
		want     cause.Intent
	}{
		{`"battery_fault `, `"Wind, battery_fault `, cause.Intent{Action: cause.Divert, Cause: cause.Wind}},
		{`ground_station wind failsafe_return`, "wind\n\tfailsafe_return", cause.Intent{Action: cause.Hold, Cause: cause.GroundStation}},
		{`"thrust_lost `, `"position thrust_lost `, cause.Intent{Action: cause.Land, Cause: cause.Position}},
	} {
		tree, err := edited(t, c.from, c.to)
		require.NoError(t, err)
		require.NoError(t, tree.MayCommand(nil))
		require.Empty(t, tree.Warnings())
		for other := range cause.Actionable.All() {
			want := cause.Intent{Action: other.Action(), Cause: other}
			if other == c.want.Cause {
				want = c.want
			}
			got, _ := inFlight(t, tree).Decide(0, other.Set(), true)
			require.Equal(t, want, got)
		}
	}
}

func TestAHoldForALostLinkThatNobodyAnswersBecomesAReturn(t *testing.T) {
	tree, err := edited(t, `ground_station wind failsafe_return`, `wind failsafe_return`)
	require.NoError(t, err)
	got, _ := inFlight(t, tree).Decide(0, cause.GroundStation.Set()|cause.HoldUnanswered.Set(), true)
	require.Equal(t, cause.Intent{Action: cause.Return, Cause: cause.HoldUnanswered}, got)
}

func TestNoGuardIsRedundantAndEachWarningIsTrue(t *testing.T) {
	for id, against := range map[string]cause.Cause{
		"IsLocalizationValid": cause.Position, "IsWithinGeofence": cause.Fence, "IsEnergyForReturnAvailable": cause.Energy,
		"IsCommunicationAlive": cause.GroundStation, "IsWeatherFlyable": cause.Wind,
	} {
		tree, err := edited(t, "<"+id+"/>", "")
		require.NoError(t, err)
		require.Equal(t, []string{"the mission can go on while " + id + " is false"}, tree.Verdict().Warnings)
		got, _ := inFlight(t, tree).Decide(0, against.Set(), true)
		require.Equal(t, cause.Continue, got.Action, id)
	}
	// Here the catch-all answers the wind, so there is nothing to warn of.
	covered := verdictOn(t, "Guards", within("ReactiveSequence", within("Inverter", `<IsLatched latch="mission-abandoned"/>`),
		"<IsLocalizationValid/><IsWithinGeofence/>", within("Inverter", `<IsReturnRequired causes="" except=""/>`)))
	require.True(t, covered.Proven())
	require.Empty(t, covered.Warnings)
}

func TestACauseThatIsLeftOutIsNamed(t *testing.T) {
	tree, err := edited(t, `energy ground_station wind failsafe_return`, `ground_station wind failsafe_return`)
	require.NoError(t, err)
	require.Equal(t, []string{"the tree may not return for energy"}, tree.Verdict().Warnings)
	require.ErrorContains(t, tree.MayCommand(nil), "tree_gives_up: [IsReturnRequired]")

	tree, err = edited(t, `"thrust_lost `, `"`)
	require.NoError(t, err)
	require.ErrorContains(t, tree.MayCommand(nil), "thrust_lost may be true here but is not checked")

	tree, err = edited(t, `wind failsafe_return`, `wind position_degraded failsafe_return`)
	require.NoError(t, err)
	require.Contains(t, fmt.Sprint(tree.Warnings()), "lists position_degraded, which still leads to slow")

	_, err = edited(t, `"battery_fault `, `"wnid `)
	require.ErrorContains(t, err, `IsEmergencyLandingRequired: causes: "wnid" is not one of thrust_lost, `)
	_, err = edited(t, `"battery_fault `, `"position battery_fault `)
	require.ErrorContains(t, err, "cannot divert for position")
}

// The released files name no causes, and copies of them are in use.
func TestTheFirstReleasesTreesDecideAsTheShippedOnesDo(t *testing.T) {
	released, err := LoadTree("testdata/v1/" + missions.MainTree)
	require.NoError(t, err)
	require.NoError(t, released.MayCommand(nil))
	require.Empty(t, released.Warnings())
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		was, is := inFlight(t, released), inFlight(t, Shipped())
		for range 4 {
			causes, mayResume := cause.Actionable&cause.Set(random.Uint64()&random.Uint64()&random.Uint64()&random.Uint64()), random.IntN(2) == 0
			want, _ := was.Decide(0, causes, mayResume)
			got, _ := is.Decide(0, causes, mayResume)
			require.Equal(t, want, got)
		}
	}
}
