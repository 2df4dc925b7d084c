package signer

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const passphrase = "correct horse"

var (
	testKey       = wire.Key(sha256.Sum256([]byte(passphrase)))
	autopilotBeat = &common.MessageHeartbeat{Type: common.MAV_TYPE_QUADROTOR, Autopilot: common.MAV_AUTOPILOT_ARDUPILOTMEGA}
	stationBeat   = &common.MessageHeartbeat{Type: common.MAV_TYPE_GCS}
	position      = &common.MessageGlobalPositionInt{Lat: 1}
)

func configure(t *testing.T, signers config.Signers) *config.Config {
	cfg := config.Default()
	cfg.StateDir = filepath.Join(t.TempDir(), "state")
	cfg.Signing = config.Signing{KeyFile: filepath.Join(t.TempDir(), "key"), Require: signers}
	require.NoError(t, os.WriteFile(cfg.Signing.KeyFile, []byte(passphrase+"\n"), 0o640))
	return &cfg
}

func open(t *testing.T, cfg *config.Config) *Signer {
	s, err := Open(cfg)
	require.NoError(t, err)
	t.Cleanup(func() {
		if s.Close(); s != nil {
			<-s.clock.stopped
		}
	})
	return s
}

func unsigned(component uint8, m message.Message) []byte {
	return (&wire.Encoder{System: 1, Component: component}).Append(nil, m)
}

func signed(component uint8, m message.Message, timestamp uint64) []byte {
	return testKey.AppendSigned(nil, unsigned(component, m), wire.Signature{Timestamp: timestamp})
}

func scan(data []byte) []wire.Frame { return new(wire.Scanner).Scan(nil, data) }

func admits(s *Signer, raw []byte) bool { return len(s.Admit(scan(raw))) == 1 }

func TestWithoutAKeyEverythingPasses(t *testing.T) {
	cfg := config.Default()
	s, raw := open(t, &cfg), unsigned(1, position)
	assert.Nil(t, s)
	assert.True(t, admits(s, raw))
	assert.Equal(t, raw, s.Sign(raw))
	assert.Zero(t, s.Refused())
}

func TestWhoseFramesMustBeSigned(t *testing.T) {
	for signers, want := range map[config.Signers]string{
		config.AllSign:        "signed radio",
		config.AutopilotSigns: "signed radio station",
		config.NoneSigns:      "signed radio station unsigned wrong-key replayed impostor other-id",
	} {
		s := open(t, configure(t, signers))
		now := s.clock.now()
		require.True(t, admits(s, signed(7, autopilotBeat, now)))
		names := strings.Fields("signed radio station unsigned wrong-key replayed impostor other-id")
		var admitted []string
		for i, raw := range [][]byte{
			signed(1, position, now),
			unsigned(68, &common.MessageRadioStatus{}),
			unsigned(190, stationBeat),
			unsigned(1, position),
			new(wire.Key).AppendSigned(nil, unsigned(1, position), wire.Signature{Timestamp: maxTimestamp}),
			signed(1, position, now),
			unsigned(2, autopilotBeat),
			unsigned(7, position),
		} {
			if admits(s, raw) {
				admitted = append(admitted, names[i])
			}
		}
		assert.Equal(t, strings.Fields(want), admitted, signers)
		assert.Equal(t, len(names)-len(admitted), s.Refused())
		assert.Less(t, s.clock.now(), now+newStreamWindow, "a forged timestamp is not followed")
	}
}

func TestBehindPX4OnlyAGroundStationsHeartbeatNeedsNoSignature(t *testing.T) {
	s := open(t, configure(t, config.AllSign))
	fromStation := func(key wire.Key, m message.Message) []byte {
		return key.AppendSigned(nil, (&wire.Encoder{System: 255, Component: 190}).Append(nil, m), wire.Signature{Timestamp: s.clock.now()})
	}
	spoilt := fromStation(wire.Key{}, stationBeat)
	require.True(t, admits(s, signed(1, autopilotBeat, s.clock.now())))
	assert.False(t, admits(s, spoilt), "ArduPilot forwards frames unchanged")

	require.True(t, admits(s, signed(1, &common.MessageHeartbeat{Autopilot: common.MAV_AUTOPILOT_PX4}, s.clock.now()+1)))
	assert.True(t, admits(s, spoilt))
	assert.False(t, admits(s, fromStation(wire.Key{}, &common.MessageParamSet{ParamId: "FW_AUTHORITY"})))
	assert.False(t, admits(s, unsigned(1, stationBeat)), "under the autopilot's id")

	require.True(t, admits(s, fromStation(testKey, stationBeat)))
	assert.False(t, admits(s, spoilt), "this station's signatures reach us by a router")
}

func TestEachSenderHasItsOwnTime(t *testing.T) {
	s := open(t, configure(t, config.AllSign))
	now := s.clock.now()
	assert.False(t, admits(s, signed(190, stationBeat, now-newStreamWindow-1)), "recorded over a minute ago")
	assert.True(t, admits(s, signed(190, stationBeat, now-1000)))
	assert.True(t, admits(s, signed(1, position, now+100*newStreamWindow)), "a rebooted autopilot skips ahead")
	assert.True(t, admits(s, signed(190, stationBeat, now-999)))
	assert.False(t, admits(s, signed(190, stationBeat, now-1000)))
	assert.False(t, admits(s, signed(190, stationBeat, now-999)))
}

func TestForgettingAStreamAllowsNoReplay(t *testing.T) {
	s := open(t, configure(t, config.AllSign))
	now := s.clock.now()
	for _, fresh := range []bool{true, false} {
		for i := range uint8(3 * maxStreams) {
			require.Equal(t, fresh, admits(s, signed(i, position, now+uint64(i))))
		}
	}
	assert.Len(t, s.streams.latest, maxStreams)
}

func TestOurFramesAreSignedInRisingOrderAboveTheLastRun(t *testing.T) {
	cfg := configure(t, config.AllSign)
	last := uint64(1 << 47) // far above the date, as everything is when that is 1970
	require.NoError(t, newCeilingFile(cfg.StateDir).save(last))
	for range 3 {
		s := open(t, cfg)
		frames := scan(s.Sign(slices.Repeat(unsigned(191, position), 50)))
		require.Len(t, frames, 50)
		for _, frame := range frames {
			signature, good := testKey.Verify(frame)
			require.True(t, good)
			require.Greater(t, signature.Timestamp, last)
			last = signature.Timestamp
		}
		s.Close()
	}
}

func TestDamagedCeilingIsReplaced(t *testing.T) {
	cfg := configure(t, config.AllSign)
	file := newCeilingFile(cfg.StateDir)
	require.NoError(t, file.save(0))
	for _, text := range []string{"", "\x00\x00", `{"version":1,"timestamp_ceiling":18446744073709551615}`} {
		require.NoError(t, os.WriteFile(file.path, []byte(text), 0o600))
		s := open(t, cfg)
		ceiling, err := file.load()
		require.NoError(t, err)
		assert.InDelta(t, s.clock.now(), ceiling, float64(reserve))
	}
}

func TestKeyFileAsPeopleSaveIt(t *testing.T) {
	digits := hex.EncodeToString(testKey[:])
	for _, text := range []string{passphrase, "\uFEFF" + passphrase + " \r\n\r\n", digits, "0X" + digits, "0x" + strings.ToUpper(digits) + "\n"} {
		key, err := parseKey(text)
		require.NoError(t, err)
		assert.Equal(t, testKey, key)
	}
	for text, want := range map[string]string{
		"\n": "empty", digits[1:]: "63 hex digits", strings.Repeat("0", 64): "zeros",
		"one\ntwo": "one line", "\xff\xfeh\x00": "UTF-8", strings.Repeat("x", 2000): "limit",
	} {
		_, err := parseKey(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestKeyThatOthersCanReadIsRefused(t *testing.T) {
	cfg := configure(t, config.AllSign)
	require.NoError(t, os.Chmod(cfg.Signing.KeyFile, 0o644))
	_, err := Open(cfg)
	assert.ErrorContains(t, err, "chmod o-rw "+cfg.Signing.KeyFile)
}

func FuzzKey(f *testing.F) {
	f.Add(passphrase)
	f.Add(hex.EncodeToString(testKey[:]))
	f.Fuzz(func(t *testing.T, text string) {
		if key, err := parseKey(text); err == nil {
			require.NotZero(t, key)
		}
	})
}

func TestAnAlertThatACommandOvertakesIsNoReplay(t *testing.T) {
	ours, theirs := open(t, configure(t, config.AllSign)), open(t, configure(t, config.AllSign))
	mayday, land := &common.MessageStatustext{Text: "MAYDAY"}, &common.MessageCommandLong{Command: common.MAV_CMD_NAV_LAND}
	first := slices.Clone(ours.Sign(unsigned(191, mayday)))
	command, second := link.CutCommands(ours.Sign(slices.Concat(unsigned(191, land), unsigned(191, mayday))))
	for _, arrives := range [][]byte{command, first, second} {
		require.True(t, admits(theirs, arrives))
	}
}
