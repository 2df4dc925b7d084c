package daemon

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// wallTile is an SRTM tile that is level with the puppet's home, but for a plateau 100 m higher that begins 280 m north of it.
func wallTile() string {
	const side = 1201
	var tile []byte
	for row := range side {
		height := uint16(400)
		if side-1-row > 3 {
			height = 500
		}
		tile = append(tile, bytes.Repeat(binary.BigEndian.AppendUint16(nil, height), side)...)
	}
	return string(tile)
}

func TestARecordHoldsTheGroundThatWasUsed(t *testing.T) {
	testDaemon(t, func(r *harness) {
		r.cfg.Fence.KeepIn, r.cfg.Terrain.Files = nil, []string{r.write("N47E008.hgt", wallTile()), r.write("N47E007.hgt", wallTile())}
		r.restart()
		r.armed, r.wantedMPS = true, 10
		require.Equal(t, 1, timesSaid(r.pass(31*time.Second), "Rising ground ahead: holding"))
		require.NoError(t, r.stop())

		for _, path := range r.cfg.Terrain.Files {
			require.NoError(t, os.Remove(path))
		}
		require.Contains(t, fmt.Sprint(r.requireExactReplay(r.records()[0])), "HOLD for terrain")
		flown, err := loadInterrupted(r.cfg.StateDir)
		require.NoError(t, err)
		require.NotNil(t, flown.Files.Terrain, "a restart without the files has the record's")
	})
}
