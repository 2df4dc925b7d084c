package link

import (
	"bytes"
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

func command(id common.MAV_CMD) []byte {
	return new(wire.Encoder).Append(nil, &common.MessageCommandLong{Command: id})
}

func TestOnlyWhatMovesTheAircraftIsACommand(t *testing.T) {
	land := command(common.MAV_CMD_NAV_LAND)
	beginsWithCommand := func(data []byte) bool { commands, _ := CutCommands(data); return len(commands) > 0 }
	assert.True(t, beginsWithCommand(slices.Concat(land, beat(1))))
	assert.True(t, beginsWithCommand(new(wire.Key).AppendSigned(nil, land, wire.Signature{})))
	assert.True(t, beginsWithCommand(new(wire.Encoder).Append(nil, &common.MessageCommandInt{})))
	for _, data := range [][]byte{nil, []byte("noise"), beat(1), command(common.MAV_CMD_SET_MESSAGE_INTERVAL), command(common.MAV_CMD_REQUEST_MESSAGE)} {
		assert.False(t, beginsWithCommand(data), data)
	}
}

func TestCommandsWaitForOneFrameOfAFullQueueOnASlowLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const byteTime = bitsPerByte * time.Second / 57600
		box := newOutbox(nil)
		send := func(frames ...[]byte) bool { return box.offer(slices.Concat(frames...)) }
		routine := bytes.Repeat(beat(1), 20)
		hold, turn, land := command(common.MAV_CMD_DO_SET_MODE), command(common.MAV_CMD_NAV_RETURN_TO_LAUNCH), command(common.MAV_CMD_NAV_LAND)
		for range outboxSize {
			require.True(t, send(routine))
		}

		var written [][]byte
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		_ = box.drain(ctx, wire.Cut, func(data []byte) error {
			if written = append(written, data); len(written) == 3 {
				send(routine)
				require.False(t, send(routine))
				require.True(t, send(hold, turn, routine))
				require.True(t, send(land))
			}
			time.Sleep(time.Duration(len(data)) * byteTime)
			return nil
		})
		assert.Equal(t, [][]byte{beat(1), hold, turn, land, beat(1)}, written[2:7])
		assert.Less(t, time.Duration(len(slices.Concat(written...)))*byteTime, maxWait+10*time.Millisecond, "old chatter is dropped")
	})
}

func TestAPacketIsWrittenAtOnceUnlessItWouldOvertakeAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var atOnce, later []byte
		isFull := false
		box := newOutbox(func(data []byte) bool {
			if !isFull {
				atOnce = append(atOnce, data...)
			}
			return !isFull
		})
		send := func(text string) { require.True(t, box.offer([]byte(text))) }
		go func() {
			_ = box.drain(t.Context(), whole, func(data []byte) error {
				time.Sleep(time.Millisecond)
				later = append(later, data...)
				return nil
			})
		}()
		send("a")
		isFull = true
		send("b")
		isFull = false
		synctest.Wait() // the queue is empty, and b is being written
		send("c")
		time.Sleep(time.Second)
		synctest.Wait()
		send("d")
		assert.Equal(t, "ad", string(atOnce))
		assert.Equal(t, "bc", string(later))
	})
}
