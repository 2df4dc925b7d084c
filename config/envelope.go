package config

import (
	"fmt"
	"math"
)

// Envelope has, by dotted key, the loosest value that a ground station may set.
type Envelope map[string]float32

// EnvelopeOf holds an unsigned ground station to each value that the operator chose. Without
// sources, those are the values that are not the default.
func EnvelopeOf(c *Config, sources Sources) Envelope {
	if c.Signing.KeyFile != "" && c.Signing.Require == AllSign {
		return nil // only a holder of the key is heard at all
	}
	envelope, usual := Envelope{}, Default()
	for _, p := range parameters() {
		chosen := sources[p.Key] != "" && sources[p.Key] != FromDefault || p.Get(c) != p.Get(&usual)
		if chosen && p.key.Tag.Get("tighter") != "" {
			envelope[p.Key] = p.Get(c)
		}
	}
	return envelope
}

// Check refuses a value that is looser than the envelope, in words for a ground station's screen.
func (e Envelope) Check(p Parameter, value float32) error {
	loosest, limited := e[p.Key]
	if !limited || p.looseness(value) <= p.looseness(loosest) {
		return nil
	}
	return fmt.Errorf("config limits %s to %v", p.Name, loosest)
}

func (p Parameter) looseness(value float32) float64 {
	switch {
	case p.key.Tag.Get("none") == fmt.Sprint(value):
		return math.Inf(1)
	case p.key.Tag.Get("tighter") == "higher":
		return -float64(value)
	}
	return float64(value)
}
