package recorder

import (
	"hash/crc32"

	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
)

// The daemon and the replay of a record both feed a core through these, so they cannot drift apart.

// Inheritance returns what the record's core took over from the one before it.
func (m *Manifest) Inheritance() core.Inheritance {
	return core.Inheritance{Checkpoint: m.Checkpoint, Packs: m.Packs, GroundLines: m.Announced, Component: m.Component, RestLeft: m.RestLeft}
}

// Play steps a core, giving it the new map if there is one, and fills in NewMap and Sum.
func (s *Step) Play(c *core.Core, built *airspace.Map) core.Output {
	s.NewMap = built != nil
	out := c.Step(core.Input{Now: s.At, Frames: s.Frames, Map: built, Alert: s.Alert, Paced: s.Paced, Clearance: s.Clearance})
	s.Sum = crc32.ChecksumIEEE(out.Bytes)
	return out
}
