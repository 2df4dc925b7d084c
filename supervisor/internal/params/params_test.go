package params

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
)

func TestChangesApplyInAnyOrderUntilTheOperatorOverrulesThem(t *testing.T) {
	base := &Base{Config: config.Default(), Sources: config.Sources{"authority": config.FromFile}, Limits: Limits{MayCommand: true}}
	changes, err := Decode(Changes{}.With(base, "position.slow_error_m", 8).With(base, "position.hold_error_m", 9).With(base, "authority", 1).Encode())
	require.NoError(t, err)
	cfg, _, dropped := changes.Apply(base)
	require.Empty(t, dropped)
	require.Equal(t, 8.0, cfg.Position.SlowErrorM)
	require.Equal(t, config.Command, cfg.Authority)

	base.Config.Position.HoldErrorM, base.Sources["authority"] = 6, config.FromFlag
	cfg, kept, dropped := changes.Apply(base)
	require.Empty(t, kept)
	require.Len(t, dropped, 3)
	require.Equal(t, base.Config, cfg)
}

func TestAFileThatMayHaveLostAChangeIsDamaged(t *testing.T) {
	for _, text := range []string{
		"", "{}", `{"version":1}`, `{"version":2,"changes":[{"key":"authority","value":0,"over":1}]}`,
		`{"version":1,"changes":[{"key":"authorjty","value":0,"over":1}]}`, `{"version":1,"changes":[{"key":"authority"}]}`,
	} {
		_, err := Decode([]byte(text))
		require.Error(t, err, text)
	}
}

func FuzzNoFileGivesCommandToAnUnprovenTree(f *testing.F) {
	f.Add([]byte(`{"version":1,"changes":[{"key":"authority","value":1,"over":0},{"key":"energy.reserve","value":1e30,"over":30}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		changes, _ := Decode(data)
		cfg, kept, dropped := changes.Apply(&Base{Config: config.Default()})
		require.Equal(t, config.Observe, cfg.Authority)
		require.Len(t, changes, len(kept)+len(dropped))
	})
}
