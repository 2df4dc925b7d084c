package statedir

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSlotsNeedNoNewSpaceAndSurviveATornWrite(t *testing.T) {
	path := filepath.Join(t.TempDir(), "slots")
	require.NoError(t, Store(path, nil))
	first, err := os.Stat(path)
	require.NoError(t, err)
	for _, text := range []string{"hold", "return"} {
		require.NoError(t, Store(path, []byte(text)))
		data, err := Load(path)
		require.NoError(t, err)
		require.Equal(t, text, string(data))
	}
	last, err := os.Stat(path)
	require.NoError(t, err)
	require.True(t, os.SameFile(first, last))
	require.Equal(t, first.Size(), last.Size())

	slots, err := os.ReadFile(path)
	require.NoError(t, err)
	slots[slotBytes+headerBytes]++
	require.NoError(t, os.WriteFile(path, slots, 0o600))
	data, err := Load(path)
	require.NoError(t, err)
	require.Equal(t, "hold", string(data))
}

func FuzzNewest(f *testing.F) {
	f.Add([]byte("\x00\x00\x00\x00\x01\x00\x00\x00\x00\x00\x00\x00\xff\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, start []byte) {
		_, data := newest(append(start, make([]byte, slotBytes)...))
		require.LessOrEqual(t, len(data), slotBytes-headerBytes)
	})
}
