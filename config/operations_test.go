package config

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPositionsArePostedAtMostOnceASecond(t *testing.T) {
	_, err := Load("", map[string]string{"webhook.position_period": "999ms"})
	require.ErrorContains(t, err, "at least 1s")
}

func TestANameIsOneShortLineOfAnyScript(t *testing.T) {
	for _, name := range []string{"", "007", `Kite "2" <b>`, strings.Repeat("매", maxNameRunes)} {
		c, err := Load("", map[string]string{"name": name})
		require.NoError(t, err)
		require.Equal(t, name, c.Name)
	}
	for _, name := range []string{"two\nlines", "\x1b[2J", "\xff", strings.Repeat("x", maxNameRunes+1)} {
		_, err := Load("", map[string]string{"name": name})
		require.ErrorContains(t, err, "name: ", "%q", name)
	}
}
