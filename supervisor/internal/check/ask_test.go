package check

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
)

func TestAPostingFromAnotherDaemonOrCutShortIsNotBelieved(t *testing.T) {
	dir := t.TempDir()
	data, err := Encode(time.Now(), dir, setup.Setup{Config: config.Default()}, mavlink.DefaultSnapshot("PX4"), "")
	require.NoError(t, err)
	_, err = decodePosting(data, dir)
	require.NoError(t, err)
	_, err = decodePosting(data, t.TempDir())
	require.ErrorContains(t, err, "the answer is from the daemon on "+dir)
	for size := 0; size < len(data); size += 97 {
		_, err = decodePosting(data[:size], dir)
		require.Error(t, err)
	}
}
