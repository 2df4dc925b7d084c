package config

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPackagedConfigObservesAndWritesWhereTheUnitAllows(t *testing.T) {
	c, err := Load("package/flightwarden.yaml", nil)
	require.NoError(t, err)
	assert.Equal(t, Observe, c.Authority)
	assert.Equal(t, "/var/lib/flightwarden", c.StateDir)

	unit, err := os.ReadFile("package/flightwarden.service")
	require.NoError(t, err)
	assert.Contains(t, string(unit), "\nStateDirectory=flightwarden\n")
}
