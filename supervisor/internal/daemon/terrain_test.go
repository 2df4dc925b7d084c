package daemon

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink/wire"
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

func TestARangefinderThatDisagreesWithTheGroundIsAnnounced(t *testing.T) {
	for rangeCM, times := range map[uint16]int{2800: 0, 800: 1, 4000: 0} { // the puppet flies at 30 m, and the last is out of range
		testDaemon(t, func(r *harness) {
			r.cfg.Terrain.Flat, r.armed = true, true
			r.start()
			var sent []wire.Frame
			for range 10 {
				r.answers = append(r.answers, &common.MessageDistanceSensor{Orientation: common.MAV_SENSOR_ROTATION_PITCH_270, MaxDistance: 4000, CurrentDistance: rangeCM})
				sent = append(sent, r.pass(time.Second)...)
			}
			require.Equal(t, times, timesSaid(sent, "Rangefinder disagrees"))
		})
	}
}
