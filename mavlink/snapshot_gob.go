package mavlink

import (
	"bytes"
	"encoding/gob"
)

// plainSnapshot drops VehicleSnapshot's gob methods, so that they do not call themselves.
type plainSnapshot VehicleSnapshot

// GobEncode lets the daemon pass a snapshot to another process.
func (s *VehicleSnapshot) GobEncode() ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode((*plainSnapshot)(s))
	return data.Bytes(), err
}

// GobDecode rebuilds Params and the fence shapes, because gob drops unexported fields.
func (s *VehicleSnapshot) GobDecode(data []byte) error {
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode((*plainSnapshot)(s)); err != nil {
		return err
	}
	s.Params = firmwareNamed(s.Firmware).interpret(s.RawParams)
	s.Plan.shapes, _ = FenceShapes(s.Plan.Fence) // the airspace map reports a faulty fence
	return nil
}

// GobEncode omits Params from a snapshot, since it is rebuilt from RawParams.
func (Params) GobEncode() ([]byte, error) { return nil, nil }

// GobDecode is the other half of GobEncode.
func (*Params) GobDecode([]byte) error { return nil }
