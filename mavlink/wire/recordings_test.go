package wire

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// recordings returns the folder of outside data and the logs in it that match pattern.
func recordings(t *testing.T, pattern string) (root string, logs []string) {
	root = cmp.Or(os.Getenv("FLIGHTWARDEN_TESTDATA"), "../shared/data")
	if !filepath.IsAbs(root) {
		root = filepath.Join("../..", root)
	}
	logs, err := filepath.Glob(filepath.Join(root, pattern))
	require.NoError(t, err)
	if len(logs) == 0 {
		t.Skipf("no %s in %s; set FLIGHTWARDEN_TESTDATA", pattern, root)
	}
	return root, logs
}

func checkLog(t *testing.T, path string, frames int, durationS, toleranceS float64) {
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	reader := NewLogReader(file)
	got, err := readAll(reader)
	require.NoError(t, err, path)
	gotS := got[len(got)-1].At.Seconds()
	t.Logf("%s: %d of %d frames, %.1f of %.1f s, %d bytes skipped", filepath.Base(path), len(got), frames, gotS, durationS, reader.SkippedBytes())
	assert.InEpsilon(t, frames, len(got), 0.005, path)
	assert.InDelta(t, durationS, gotS, toleranceS, path)
}

func TestRealFlightsMatchPymavlink(t *testing.T) {
	root, logs := recordings(t, "flights/*.tlog")
	text, err := os.ReadFile(filepath.Join(root, "expected.json"))
	require.NoError(t, err)
	var index struct {
		Flights map[string]struct {
			Expected struct {
				Frames    int     `json:"valid_frames"`
				DurationS float64 `json:"duration_s"`
			}
		}
	}
	require.NoError(t, json.Unmarshal(text, &index))
	for _, path := range logs {
		want := index.Flights[filepath.Base(path)].Expected
		checkLog(t, path, want.Frames, want.DurationS, 0.051)
	}
}

func TestCapturesMatchTheirDescriptions(t *testing.T) {
	_, logs := recordings(t, "captures/*/*.tlog")
	for _, path := range logs {
		text, err := os.ReadFile(filepath.Join(filepath.Dir(path), "README.md"))
		require.NoError(t, err)
		want := regexp.MustCompile(`(?s)## ` + regexp.QuoteMeta(filepath.Base(path)) + `.*?(\d+) s, (\d+) frames`).FindStringSubmatch(string(text))
		require.NotNil(t, want, path)
		durationS, _ := strconv.Atoi(want[1])
		frames, _ := strconv.Atoi(want[2])
		checkLog(t, path, frames, float64(durationS), 1)
	}
}
