package config

import (
	"fmt"
	"math"
)

// Envelope has, by dotted key, the loosest value that a ground station may set.
type Envelope map[string]float32

// EnvelopeOf stops a GCS that need not sign from loosening any value that the operator chose. If sources
// is nil, a value counts as chosen when it differs from the default.
func EnvelopeOf(c *Config, sources Sources) Envelope {
	if c.Signing.KeyFile != "" && c.Signing.Require == AllSign {
		return nil // every GCS must sign, so it is trusted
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

// Check refuses a value that is looser than the envelope. The error is worded for display on a GCS.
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
