package mavlink

import (
	"bytes"
	"encoding/gob"
)

// plainSurvey is a Survey without its methods for gob.
type plainSurvey Survey

// GobEncode lets a daemon hand its survey to another process.
func (s *Survey) GobEncode() ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode((*plainSurvey)(s))
	return data.Bytes(), err
}

// GobDecode works out again all that comes of the parameters and the fence, as gob would drop the private parts of it.
func (s *Survey) GobDecode(data []byte) error {
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode((*plainSurvey)(s)); err != nil {
		return err
	}
	s.Performance = firmwareNamed(s.Firmware).performance(s.Params)
	s.Plan.shapes, _ = FenceShapes(s.Plan.Fence) // the chart reports a faulty one
	return nil
}

// GobEncode leaves a Performance out of a Survey, which has the parameters that it comes of.
func (Performance) GobEncode() ([]byte, error) { return nil, nil }

// GobDecode is the other half of GobEncode.
func (*Performance) GobDecode([]byte) error { return nil }
