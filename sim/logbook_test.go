package sim

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
	"github.com/flightwarden/flightwarden/supervisor"
)

// flyLogged flies a scenario that the supervisor only observes, and appends its telemetry to a tlog.
func flyLogged(t *testing.T, path, text string) scenario.Result {
	file, err := scenario.Parse("flight.yaml", []byte("version: 1\ntitle: logged\nfirmware: px4\nhome: {height_amsl_m: 488}\nconfig: {authority: observe}\n"+text))
	require.NoError(t, err)
	result := scenario.Fly(builtInWorld(), file.Cases[0], scenario.Options{})
	require.NoError(t, result.Err)
	tlog, _ := os.ReadFile(path)
	for _, passage := range result.Down {
		if !passage.Lost {
			tlog = wire.AppendRecord(tlog, time.Unix(1.7e9, 0).Add(passage.DeliveredAt), passage.Raw)
		}
	}
	require.NoError(t, os.WriteFile(path, tlog, 0o600))
	return result
}

func setupOf(t *testing.T, text string) (supervisor.Setup, config.Config) {
	path := filepath.Join(t.TempDir(), "flightwarden.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	cfg, _, err := config.LoadWithSources(path, nil)
	require.NoError(t, err)
	setup, err := supervisor.Load(cfg)
	require.NoError(t, err)
	return setup, cfg
}

func airborneS(r scenario.Result) float64 {
	flying := slices.DeleteFunc(slices.Clone(r.Samples), func(s scenario.Sample) bool { return !s.Airborne })
	return (flying[len(flying)-1].At - flying[0].At).Seconds()
}

func TestAReviewAgreesWithWhatWasReallyFlown(t *testing.T) {
	dir := t.TempDir()
	sound := flyLogged(t, filepath.Join(dir, "a.tlog"), "mission: {north: 300, up: 30}\nfence: {box: {south: -200, north: 350, west: -200, east: 200}}")
	flyLogged(t, filepath.Join(dir, "a.tlog"), "mission: {north: 100, up: 20}\nvehicle: {battery: {sensors: none}}")
	flyLogged(t, filepath.Join(dir, "b.tlog"), "mission: {north: 9000, up: 30}\nvehicle: {battery: {capacity_mah: 2000}, failsafes: {battery: land}}")
	defaults, _ := setupOf(t, "")
	low, _ := setupOf(t, "fence: {ceiling_m: 30}\nterrain: {flat: true}")
	book, err := supervisor.Review(defaults, []string{dir}, supervisor.ReviewOptions{Compare: &low})
	require.NoError(t, err)
	require.Len(t, book.Flights, 3)
	first, blind, spent := book.Flights[0], book.Flights[1], book.Flights[2]

	require.Equal(t, "a.tlog #1", first.Name)
	require.Empty(t, first.Actions)
	require.InDelta(t, airborneS(sound), float64(first.AirborneS), 8, "the autopilot counts the spin-up and the touchdown")
	require.InDelta(t, 300, float64(first.FarthestM), 3)
	require.InDelta(t, sound.HighestM, float64(first.HighestM), 1)
	require.InDelta(t, sound.ClosestM, float64(first.FenceM), 2)
	require.Greater(t, float64(first.EnergyMarginS), 300.0)
	require.Equal(t, []string{"terrain"}, first.NotJudged)
	require.False(t, first.Battery.EnduranceS.Known(), "too little of the pack was used")

	require.Subset(t, blind.NotJudged, []string{"battery", "current", "energy"})
	require.False(t, blind.EnergyMarginS.Known())

	require.Equal(t, "return/energy", spent.Actions[0].Action+"/"+spent.Actions[0].Cause)
	require.Len(t, spent.Failsafes, 1, "its hold and its landing are one")
	failsafe := spent.Failsafes[0]
	require.Equal(t, "land", failsafe.Mode)
	require.Equal(t, failsafe.T-spent.Actions[0].T, failsafe.LeadS)
	require.Greater(t, float64(failsafe.LeadS), 30.0)
	require.Equal(t, "failsafe", spent.Modes[len(spent.Modes)-1].By)
	require.Equal(t, []string{"b.tlog"}, book.Summary.ClosestCalls)
	require.InEpsilon(t, 3600/float64(book.Summary.AirborneS), float64(book.Summary.Interventions[0].PerHour), 1e-9)

	require.Equal(t, []bool{true, false, true}, []bool{first.Differs, blind.Differs, spent.Differs})
	require.Equal(t, "ceiling", first.Compared[0].Cause)
}

func TestAnAircraftsSnippetLoadsAndIsNearItsTrueEndurance(t *testing.T) {
	defaults, _ := setupOf(t, "")
	for _, pack := range []string{"", "stated_mah: 5000", "sensors: voltage", "resistance: 1.8", "charge: 0.8", "twin: true"} {
		path := filepath.Join(t.TempDir(), "a.tlog")
		flown := flyLogged(t, path, "vehicle: {battery: {capacity_mah: 3000, "+pack+"}}\nmission: {north: 1400, up: 30}")
		book, err := supervisor.Review(defaults, []string{path}, supervisor.ReviewOptions{})
		require.NoError(t, err)
		aircraft := book.Aircraft[0]
		_, cfg := setupOf(t, aircraft.Config)
		share := cfg.Battery.Endurance.Seconds() / flown.Scenario.Spec().HoverS()
		t.Logf("{%s}: %.0f%% of the true endurance", pack, 100*share)
		require.Equal(t, 4, cfg.Battery.Cells)
		require.InDelta(t, 0.85, share, 0.15, "never above the truth: %s", pack)
		if strings.Contains(pack, "voltage") {
			require.False(t, aircraft.UsableMAh.Known() || aircraft.HoverW.Known(), "without a current")
		} else if !strings.Contains(pack, "twin") {
			require.InDelta(t, 0.85, float64(aircraft.UsableMAh)/3000, 0.15, pack)
		}
	}
}

func TestAReviewMeasuresAHoldAgainstItsPrediction(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.tlog")
	flyLogged(t, path, "mission: {north: 600, up: 30}\nsteps:\n  - {when: {north_m: over 200}, do: pause}\n  - {after: 15s, do: select_return}")
	defaults, _ := setupOf(t, "")
	book, err := supervisor.Review(defaults, []string{path}, supervisor.ReviewOptions{})
	require.NoError(t, err)
	hold := book.Aircraft[0].LongestHold
	require.InDelta(t, 10, float64(hold.SpeedMPS), 0.5)
	require.InEpsilon(t, float64(book.Flights[0].FarthestM)-200, float64(hold.DistanceM), 0.2)
	require.InEpsilon(t, float64(hold.PredictedM), float64(hold.DistanceM), 0.25)
}
