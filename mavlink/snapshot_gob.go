package mavlink

import (
	"bytes"
	"encoding/gob"
)

// plainSnapshot is a Survey without its methods for gob.
type plainSnapshot VehicleSnapshot

// GobEncode lets a daemon hand its survey to another process.
func (s *VehicleSnapshot) GobEncode() ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode((*plainSnapshot)(s))
	return data.Bytes(), err
}

// GobDecode works out again all that comes of the parameters and the fence, as gob would drop the private parts of it.
func (s *VehicleSnapshot) GobDecode(data []byte) error {
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode((*plainSnapshot)(s)); err != nil {
		return err
	}
	s.Params = firmwareNamed(s.Firmware).interpret(s.RawParams)
	s.Plan.shapes, _ = FenceShapes(s.Plan.Fence) // the chart reports a faulty one
	return nil
}

// GobEncode leaves a Performance out of a Survey, which has the parameters that it comes of.
func (Params) GobEncode() ([]byte, error) { return nil, nil }

// GobDecode is the other half of GobEncode.
func (*Params) GobDecode([]byte) error { return nil }
