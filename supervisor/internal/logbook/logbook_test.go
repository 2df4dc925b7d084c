package logbook

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/debrief"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// alarmedLog has nothing but a Copter that is in the air for 20 s, and half-way raises an alarm with a text.
func alarmedLog(text string, uid uint64) (tlog []byte) {
	encoder := wire.Encoder{System: 1, Component: 1}
	for second := range 25 {
		beat := &common.MessageHeartbeat{Autopilot: common.MAV_AUTOPILOT_ARDUPILOTMEGA, Type: common.MAV_TYPE_QUADROTOR, BaseMode: common.MAV_MODE_FLAG_SAFETY_ARMED}
		messages := []message.Message{beat, &common.MessageAutopilotVersion{Uid: uid}}
		if second >= 4 {
			messages = append(messages, &common.MessageExtendedSysState{LandedState: common.MAV_LANDED_STATE_IN_AIR})
		}
		if second >= 14 {
			beat.SystemStatus, messages = common.MAV_STATE_CRITICAL, append(messages, &common.MessageStatustext{Text: text})
		}
		for _, m := range messages {
			tlog = wire.AppendRecord(tlog, time.Unix(1.7e9+int64(second), 0), encoder.Append(nil, m))
		}
	}
	return tlog
}

func folder(t *testing.T, files map[string][]byte) string {
	dir := t.TempDir()
	for name, data := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}
	return dir
}

func review(t *testing.T, paths ...string) *Book {
	defaults, err := setup.Load(config.Default())
	require.NoError(t, err)
	book, err := Review(paths, Options{Setup: defaults, RecordsAsFlown: true})
	require.NoError(t, err)
	return book
}

func TestAFolderIsSearchedByContentAndABadLogStopsNothing(t *testing.T) {
	log, notes := alarmedLog("", 1), []byte("notes")
	dir := folder(t, map[string][]byte{
		"may/a.tlog": log, "june/a.tlog": alarmedLog("other", 1), "june/renamed.dat": alarmedLog("", 2), "cut.ulg": notes, "old.BIN.gz": notes,
		"logs.zip": []byte("PK\x03\x04"), "notes.txt": notes, "._a.tlog": notes, "state/flight.bin": notes,
	})
	require.NoError(t, os.CopyFS(filepath.Join(dir, "state/records/000001"), os.DirFS("../../testdata/v1/state/records/000001")))
	require.NoError(t, os.Symlink(dir, filepath.Join(dir, "may/loop")))
	book := review(t, dir, filepath.Join(dir, "may/a.tlog"), filepath.Join(dir, "absent.tlog"))
	var names []string
	for _, f := range book.Flights {
		names = append(names, f.Name)
	}
	require.Equal(t, []string{"june/a.tlog", "renamed.dat", "may/a.tlog", "000001"}, names)
	require.Len(t, book.Aircraft, 3, "by serial number")
	require.Equal(t, 2, book.Summary.PassedOver)
	require.Regexp(t, `(?s)^4 logs could not be read.*cut.ulg: .*logs.zip: [^\n]*unpack it first.*old.BIN.gz: .*absent.tlog: no such file`, book.Err().Error())
}

func TestWhatALogLacksIsNeverHealthy(t *testing.T) {
	book := review(t, folder(t, map[string][]byte{"a.tlog": alarmedLog("", 0)}))
	f := book.Flights[0]
	require.Equal(t, debrief.Topics[:], f.NotJudged)
	require.InDelta(t, 20, float64(f.AirborneS), 1)
	require.False(t, f.Failsafes[0].LeadS.Known())
	require.NotContains(t, book.Aircraft[0].Config, "battery:")
	var text strings.Builder
	require.NoError(t, book.WriteText(&text))
	require.Regexp(t, `a.tlog +0:\d\d +- +- +- +- +not judged`, text.String())
	require.Contains(t, book.Headline(), "No flight could be judged")
}

func everyForm(t *testing.T, book *Book) (forms []string) {
	for _, write := range []func(io.Writer) error{book.WriteText, book.WriteCSV, book.WriteJSON, book.WriteHTML} {
		var out strings.Builder
		require.NoError(t, write(&out))
		forms = append(forms, out.String())
	}
	return forms
}

func followedBy(tlog []byte, m message.Message) []byte {
	encoder := wire.Encoder{System: 1, Component: 1}
	for tenth := range 5 {
		tlog = wire.AppendRecord(tlog, time.Unix(1.7e9+24, int64(tenth+1)*1e8), encoder.Append(nil, m))
	}
	return tlog
}

func TestALogThatEndsInTheAirSaysSo(t *testing.T) {
	for _, form := range everyForm(t, review(t, folder(t, map[string][]byte{"a.tlog": alarmedLog("", 0)}))) {
		require.Contains(t, form, "log ends in the air at 0:24")
	}
	landed := followedBy(alarmedLog("", 0), &common.MessageExtendedSysState{LandedState: common.MAV_LANDED_STATE_ON_GROUND})
	require.Zero(t, review(t, folder(t, map[string][]byte{"a.tlog": landed})).Summary.EndingInAir)
}

func TestFirmwareThatCannotBeCommandedIsNamed(t *testing.T) {
	old := followedBy(alarmedLog("", 0), &common.MessageAutopilotVersion{FlightSwVersion: 3<<24 | 2<<16})
	book := review(t, folder(t, map[string][]byte{"a.tlog": old}))
	for _, form := range everyForm(t, book) {
		require.Contains(t, form, "its firmware is too old to be commanded")
	}
	require.Contains(t, book.Aircraft[0].Config, "too old")
}

func TestCopiesAreCountedOnceAndNamed(t *testing.T) {
	t.Chdir(folder(t, map[string][]byte{"a.dat": alarmedLog("", 1), "b.tlog": alarmedLog("", 1), "c.tlog": alarmedLog("", 2)}))
	book := review(t, ".")
	require.Equal(t, []int{2, 2, 1}, []int{book.Summary.Flights, book.Summary.Logs, book.Summary.Copies})
	for _, form := range everyForm(t, book) {
		require.Contains(t, form, "a copy of b.tlog")
	}
}

func TestACeilingIsNotCalledABoundary(t *testing.T) {
	cfg := config.Default()
	cfg.Fence.CeilingAGLM = 39
	ceilingOnly, err := setup.Load(cfg)
	require.NoError(t, err)
	book, err := Review([]string{"../../testdata/v1/state/records/000001"}, Options{Setup: ceilingOnly})
	require.NoError(t, err)
	require.Regexp(t, `(?s) 9 m \(ceiling\).*every flight[^\n]*boundary.*9 m under the ceiling.*measured from home`, everyForm(t, book)[0])
}

func TestNamesFromALogStayText(t *testing.T) {
	t.Chdir(folder(t, map[string][]byte{"@SUM(1)\x1b[2J\t.tlog": alarmedLog(" =1+1;-2\x1b[31m\n</script>", 0)}))
	book := review(t, ".")
	var text, sheet, page strings.Builder
	require.NoError(t, cmp.Or(book.WriteText(&text), book.WriteCSV(&sheet), book.WriteHTML(&page)))
	require.Contains(t, text.String(), "@SUM(1)?[2J?.tlog")
	require.NotContains(t, text.String(), "\x1b")
	require.Equal(t, 2, strings.Count(page.String(), "</script>"), "the data's and the code's")
	rows, err := csv.NewReader(strings.NewReader(sheet.String())).ReadAll()
	require.NoError(t, err)
	require.Subset(t, rows[1], []string{"'@SUM(1)?[2J?.tlog", "' =1+1;'-2?[31m?</script>"})
}

func TestAgeingNeedsATrendOverSeveralFlights(t *testing.T) {
	for want, capacitiesMAh := range map[string][]web.Number{
		"":                             {5000, 4900, 5000, 3900, 4950, 4900},
		"fallen from 4900 to 4000 mAh": {5000, 4900, 4800, 4100, 4000, 3900},
		"That is 60%: the pack may be": {3000, 3100},
	} {
		var all fleet
		for i := range capacitiesMAh {
			f := &Flight{Flight: debrief.Flight{Supervised: true, Date: time.Unix(1.7e9-int64(i), 0)}}
			mAh := capacitiesMAh[len(capacitiesMAh)-1-i] // the names are in the reverse order of the dates
			f.Battery = debrief.Battery{StatedMAh: 5000, UsableMAh: mAh, EnduranceS: mAh / 5, CellResistanceMOhm: 5}
			all.add(debrief.Identity{Serial: "1"}, f)
		}
		a := all.finish()[0]
		require.Equal(t, strings.HasPrefix(want, "fallen"), len(a.Ageing) > 0, want)
		require.Contains(t, a.Config, want)
		require.LessOrEqual(t, float64(a.EnduranceS), 780.0, "the weakest pack's")
	}
}

func TestRealLogsHaveTheirKnownFigures(t *testing.T) {
	dir := cmp.Or(os.Getenv("FLIGHTWARDEN_TESTDATA"), "../shared/data")
	if dir = filepath.Join(dir, "logs"); !filepath.IsAbs(dir) {
		dir = filepath.Join("../../..", dir)
	}
	data, err := os.ReadFile(filepath.Join(dir, "expected.json"))
	if err != nil {
		t.Skip("no logs/expected.json; set FLIGHTWARDEN_TESTDATA")
	}
	var listed map[string]struct {
		Expected struct {
			AirborneS float64  `json:"airborne_s"`
			FarthestM *float64 `json:"farthest_m"`
			HighestM  *float64 `json:"highest_m"`
		}
	}
	require.NoError(t, json.Unmarshal(data, &listed))
	for name, log := range listed {
		want, got := log.Expected, review(t, filepath.Join(dir, name)).Summary
		require.InDelta(t, want.AirborneS, float64(got.AirborneS), 15, name)
		if require.Equal(t, want.FarthestM != nil, got.FarthestM.Known(), name); want.FarthestM != nil {
			require.InDelta(t, *want.FarthestM, float64(got.FarthestM), math.Max(0.05**want.FarthestM, 3), name)
			require.InDelta(t, *want.HighestM, float64(got.HighestM), math.Max(0.05**want.HighestM, 3), name)
		}
	}
}
