// Package signer signs the frames that the daemon sends, and refuses those that
// arrive forged or replayed. It sits between the link and the core.
package signer

import (
	"fmt"
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

// Signer is one link's signing. A nil Signer is signing turned off: everything
// passes unchanged. It is not safe for concurrent use.
type Signer struct {
	key          wire.Key
	require      config.Signers
	clock        *clock
	streams      streams
	autopilots   map[sender]bool // those that have signed an autopilot's heartbeat
	behindPX4    uint8           // the system id of a PX4 that signs
	stationSigns bool            // a ground station's signed heartbeat has been verified
	refused      int
	signed       []byte
}

// Open returns the config's signer, or nil if it names no key. It is the only call
// that waits for the disk, and it gives up on one that hangs.
func Open(cfg *config.Config) (*Signer, error) {
	if cfg.Signing.KeyFile == "" {
		return nil, nil
	}
	key, err := worker.Patiently(func() (wire.Key, error) { return readKey(cfg.Signing.KeyFile) })
	if err != nil {
		return nil, fmt.Errorf("signing.key_file: %s: %w", cfg.Signing.KeyFile, err)
	}
	return &Signer{
		key:        key,
		require:    cfg.Signing.Require,
		clock:      openClock(newCeilingFile(cfg.StateDir), time.Now),
		autopilots: map[sender]bool{},
	}, nil
}

// Admit removes the frames that should be signed and are not, or are replays. It
// works in place.
func (s *Signer) Admit(frames []wire.Frame) []wire.Frame {
	if s == nil {
		return frames
	}
	admitted := slices.DeleteFunc(frames, func(frame wire.Frame) bool { return !s.verify(frame) && s.mustBeSigned(frame) })
	s.refused += len(frames) - len(admitted)
	return admitted
}

func (s *Signer) verify(frame wire.Frame) bool {
	signature, good := s.key.Verify(frame)
	from := sender{frame.System, frame.Component}
	if !good || !s.streams.accept(stream{from, signature.Link}, signature.Timestamp, s.clock.now()) {
		return false
	}
	s.clock.follow(signature.Timestamp)
	if claimsToBeAutopilot(frame) {
		s.autopilots[from] = true
		if frame.Message.(*common.MessageHeartbeat).Autopilot == common.MAV_AUTOPILOT_PX4 {
			s.behindPX4 = frame.System
		}
	}
	s.stationSigns = s.stationSigns || claimsToBeStation(frame)
	return true
}

func (s *Signer) mustBeSigned(frame wire.Frame) bool {
	switch frame.Message.(type) {
	case *common.MessageRadioStatus, *ardupilotmega.MessageRadio:
		return false // radios add these themselves, and have no key
	}
	switch s.require {
	case config.NoneSigns:
		return false
	case config.AutopilotSigns:
		return frame.Component == uint8(common.MAV_COMP_ID_AUTOPILOT1) ||
			claimsToBeAutopilot(frame) || s.autopilots[sender{frame.System, frame.Component}]
	}
	// PX4 strips the signature from each frame that it forwards. Like PX4 itself, we then accept an unsigned GCS
	// heartbeat; otherwise a lost GCS link could never be detected.
	forwarded := s.behindPX4 != 0 && !s.stationSigns && frame.System != s.behindPX4
	return !forwarded || !claimsToBeStation(frame)
}

func claimsToBeStation(frame wire.Frame) bool {
	beat, isBeat := frame.Message.(*common.MessageHeartbeat)
	return isBeat && beat.Type == common.MAV_TYPE_GCS
}

func claimsToBeAutopilot(frame wire.Frame) bool {
	beat, isBeat := frame.Message.(*common.MessageHeartbeat)
	return isBeat && beat.Type != common.MAV_TYPE_GCS &&
		(beat.Autopilot == common.MAV_AUTOPILOT_PX4 || beat.Autopilot == common.MAV_AUTOPILOT_ARDUPILOTMEGA)
}

// Sign returns the frames in outgoing, signed. The result is valid until the next call.
//
// Flight commands overtake other frames on a slow link. They are signed as a stream of their own, or the
// autopilot would take the overtaken frames, a mayday among them, for replays.
func (s *Signer) Sign(outgoing []byte) []byte {
	const routineLink, commandLink = 0, 1
	if s == nil {
		return outgoing
	}
	commands, rest := link.CutCommands(outgoing)
	s.signed = s.signed[:0]
	s.appendSigned(commands, commandLink)
	s.appendSigned(rest, routineLink)
	return s.signed
}

func (s *Signer) appendSigned(frames []byte, linkID uint8) {
	for len(frames) > 0 {
		var frame []byte
		frame, frames = wire.Cut(frames)
		s.signed = s.key.AppendSigned(s.signed, frame, wire.Signature{Link: linkID, Timestamp: s.clock.next()})
	}
}

// Refused counts the frames that Admit has removed since Open.
func (s *Signer) Refused() int {
	if s == nil {
		return 0
	}
	return s.refused
}

// StoreErr says why timestamps are not reaching the disk, if they are not.
func (s *Signer) StoreErr() error {
	if s == nil {
		return nil
	}
	return s.clock.saves.Err()
}

// Close stops storing timestamps, without waiting for a write under way.
func (s *Signer) Close() {
	if s != nil {
		s.clock.stop()
	}
}
