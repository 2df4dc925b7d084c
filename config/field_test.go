package config

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAParameterTakesExactlyWhatItsKeyTakes(t *testing.T) {
	names := map[string]bool{}
	for _, p := range Parameters() {
		require.Regexp(t, `^FW_[A-Z_]{1,13}$`, p.Name)
		require.False(t, names[p.Name], p.Name)
		names[p.Name] = true
		for _, value := range []float32{-1, 0, 0.1, 1, 1.3, 3, 5, 20, 500, 601, 86400, 1e30, float32(math.Inf(1))} {
			want, loadErr := Load("", map[string]string{p.Key: p.textOf(value)})
			got := Default()
			if err := p.Set(&got, value); loadErr != nil {
				require.Error(t, err, "%s %v", p.Name, value)
				require.LessOrEqual(t, len("Refused: "+err.Error()), 50, err)
				want = Default()
			} else {
				require.Equal(t, value, p.Get(&got), p.Name)
			}
			require.Equal(t, want.GroundStation.TimeoutStated(), got.GroundStation.TimeoutStated())
			want.GroundStation.timeoutGiven = false
			require.Equal(t, want, got)
		}
	}
}

func TestEachValueHasItsSource(t *testing.T) {
	path := filepath.Join(t.TempDir(), "config.yaml")
	require.NoError(t, os.WriteFile(path, []byte("authority: observe\nhold_timeout: 5s\nfence:\n  buffer_m: 5\n"), 0o600))
	t.Setenv("FLIGHTWARDEN_HOLD_TIMEOUT", "6s")
	t.Setenv("FLIGHTWARDEN_FENCE_BUFFER_M", "6")
	_, sources, err := LoadWithSources(path, map[string]string{"fence.buffer_m": "7"})
	require.NoError(t, err)
	require.Subset(t, sources, Sources{"link": FromDefault, "authority": FromFile, "hold_timeout": FromEnvironment, "fence.buffer_m": FromFlag})
}

func TestABadWebhookAddressIsRefusedWithoutBeingQuoted(t *testing.T) {
	for _, url := range []string{"127.0.0.1/hush", "ftp://127.0.0.1/hush", "http:///hush", "http://[hush"} {
		_, err := Load("", map[string]string{"webhook.url": url})
		require.ErrorContains(t, err, "webhook.url: must be an address")
		require.NotContains(t, err.Error(), "hush")
	}
}

func TestARefusalGivesTheLimitsAsAGroundStationWritesThem(t *testing.T) {
	var refusals []string
	for _, p := range Parameters() {
		refusals = append(refusals, p.Set(new(Default()), -1).Error())
	}
	require.Subset(t, refusals, []string{
		"FW_AUTHORITY must be 0 or 1", "FW_HOLD_TIME_S must be 1 to 600",
		"FW_SLOW_ERR_M must be 0.1 to 100", "FW_MAX_RESUMES must be whole, 0 to 20",
	})
}
