package wire

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var heartbeat = &ardupilotmega.MessageHeartbeat{Type: 2, Autopilot: 3, CustomMode: 5, MavlinkVersion: 3}

func encode(m message.Message) []byte { return (&Encoder{System: 1, Component: 1}).Append(nil, m) }

// telemetry returns distinct frames of mixed kinds and versions.
func telemetry(random *rand.Rand, count int) [][]byte {
	encoder := Encoder{System: 1, Component: 1}
	frames := make([][]byte, count)
	for i := range frames {
		encoder.V1 = random.IntN(3) == 0
		frames[i] = encoder.Append(nil, []message.Message{
			&ardupilotmega.MessageHeartbeat{CustomMode: random.Uint32()},
			&ardupilotmega.MessageGlobalPositionInt{Lat: random.Int32(), Lon: random.Int32(), Hdg: 9000},
			&ardupilotmega.MessageAttitude{Roll: random.Float32(), Yawspeed: random.Float32()},
			&ardupilotmega.MessageStatustext{Severity: 4, Text: "Battery low"},
		}[random.IntN(4)])
	}
	return frames
}

func noise(random *rand.Rand, size int) []byte {
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(random.Uint32())
	}
	return data
}

// reframe returns a MAVLink 2 heartbeat with the given flags and bytes added to its payload.
func reframe(flags byte, extension ...byte) []byte {
	raw := encode(heartbeat)
	raw = append(raw[:len(raw)-checksumSize], extension...)
	raw[1] += byte(len(extension))
	raw[2] = flags
	return binary.LittleEndian.AppendUint16(raw, codecFor(0).checksum(raw))
}

func scanInChunks(data []byte, size int) []Frame {
	var scanner Scanner
	var frames []Frame
	for chunk := range slices.Chunk(data, size) {
		frames = scanner.Scan(frames, chunk)
	}
	return frames
}

func raws(frames []Frame) (all [][]byte) {
	for _, frame := range frames {
		all = append(all, frame.Raw)
	}
	return all
}

func TestScanIsTheSameHoweverTheStreamIsCut(t *testing.T) {
	want := telemetry(rand.New(rand.NewPCG(1, 1)), 60)
	for size := 1; size < 3*maxFrameSize; size++ {
		require.Equal(t, want, raws(scanInChunks(slices.Concat(want...), size)), "reads of %d bytes", size)
	}
}

func TestScanAcceptsAndRefuses(t *testing.T) {
	good := encode(heartbeat)
	changed := func(at int, to byte) []byte { return slices.Replace(slices.Clone(good), at, at+1, to) }
	signed := append(reframe(flagSigned), make([]byte, signatureSize)...)
	extended := reframe(0, 1, 2, 3)
	for name, test := range map[string]struct {
		data []byte
		want [][]byte
	}{
		"signed":                      {signed, [][]byte{signed}},
		"newer extension":             {extended, [][]byte{extended}},
		"unknown id":                  {changed(9, 0x7F), nil},
		"bad checksum":                {changed(10, 0x55), nil},
		"unknown incompatibility":     {reframe(0x02), nil},
		"after a header that lies":    {slices.Concat(changed(1, 255)[:headerV2Size], good), [][]byte{good}},
		"after stray magic bytes":     {slices.Concat([]byte{magicV1, magicV2, magicV2}, good), [][]byte{good}},
		"after a MAVLink 1 false one": {slices.Concat([]byte{magicV1, 51, 0, 1, 1, 253}, good), [][]byte{good}},
	} {
		for _, size := range []int{1, 1000} {
			frames := scanInChunks(test.data, size)
			require.Equal(t, test.want, raws(frames), name)
			for _, frame := range frames {
				assert.Equal(t, heartbeat, frame.Message, name)
			}
		}
	}
}

func TestCutSignatureDoesNotSwallowTheNextFrame(t *testing.T) {
	frames := scanInChunks(slices.Concat(reframe(flagSigned), []byte{1, 2, 3}, encode(heartbeat)), 1000)
	assert.Contains(t, raws(frames), encode(heartbeat))
}

func TestFrameInsideAFileTransferIsNotTelemetry(t *testing.T) {
	transfer := &ardupilotmega.MessageFileTransferProtocol{}
	copy(transfer.Payload[12:], append(encode(heartbeat), "and more of the log"...))
	assert.Equal(t, [][]byte{encode(transfer)}, raws(scanInChunks(encode(transfer), 1)))
}

func TestScanNeitherChangesNorKeepsItsInput(t *testing.T) {
	short := encode(&ardupilotmega.MessageStatustext{Text: "x"}) // needs padding to decode
	data := slices.Concat(short, encode(heartbeat), encode(heartbeat), encode(heartbeat))
	before := slices.Clone(data)
	frames := new(Scanner).Scan(nil, data)
	assert.Equal(t, before, data)
	clear(data)
	assert.Equal(t, before, slices.Concat(raws(frames)...))
}

// Every intact frame comes out, and by the read that brings its last byte.
func TestDamageCostsOnlyTheFramesItTouches(t *testing.T) {
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 2))
		var scanner Scanner
		for _, raw := range telemetry(random, 20) {
			at, intact := random.IntN(len(raw)), false
			data := slices.Clone(raw)
			switch random.IntN(10) {
			case 0:
				data[at] ^= 1 << random.IntN(8)
			case 1:
				data = data[:at]
			case 2:
				data = data[at:]
			case 3:
				data = slices.Delete(data, at, at+1)
			case 4:
				data, intact = append(noise(random, 64), data...), true
			default:
				intact = true
			}
			cut := random.IntN(len(data) + 1)
			frames := scanner.Scan(scanner.Scan(nil, data[:cut]), data[cut:])
			if intact && !slices.ContainsFunc(frames, func(f Frame) bool { return bytes.Equal(f.Raw, raw) }) {
				t.Fatalf("seed %d: lost or held back % x", seed, raw)
			}
		}
	}
}

func FuzzScanner(f *testing.F) {
	f.Add(slices.Concat(telemetry(rand.New(rand.NewPCG(3, 3)), 12)...), uint16(7))
	f.Add(reframe(flagSigned, 1, 2), uint16(300))
	f.Fuzz(func(t *testing.T, data []byte, chunkSize uint16) {
		// Whatever came before, good frames get through again.
		last := encode(&ardupilotmega.MessageHeartbeat{CustomMode: 77})
		stream := slices.Concat(data, make([]byte, maxFrameSize), last)
		frames := scanInChunks(stream, int(chunkSize)+1)
		require.NotEmpty(t, frames)
		require.Equal(t, last, frames[len(frames)-1].Raw)
		for _, frame := range frames {
			require.True(t, bytes.Contains(stream, frame.Raw))
			require.Contains(t, raws(new(Scanner).Scan(nil, frame.Raw)), frame.Raw)
		}
	})
}
