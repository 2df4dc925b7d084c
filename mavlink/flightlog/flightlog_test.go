package flightlog

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/mavlink/wire"
)

func readAll(data []byte) (records []wire.Record, err error) {
	log, err := Open(bytes.NewReader(data))
	for err == nil {
		var record wire.Record
		if record, err = log.Next(); err == nil {
			records = append(records, record)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return records, err
}

// follow gives a log to a Vehicle, and shows that to watch after each frame.
func follow(t *testing.T, data []byte, watch func(wire.Record, *mavlink.Vehicle)) *mavlink.Vehicle {
	records, err := readAll(data)
	require.NoError(t, err)
	v := mavlink.NewVehicle(mavlink.Options{Recorded: true})
	for _, record := range records {
		v.Receive(record.At, record.Frame)
		v.Poll(record.At)
		watch(record, v)
	}
	return v
}

// atEnd returns what a Vehicle knows at the end of a log.
func atEnd(t *testing.T, data []byte) *mavlink.Vehicle {
	return follow(t, data, func(wire.Record, *mavlink.Vehicle) {})
}

// sent returns a log's messages of one type, and their times in seconds.
func sent[M message.Message](t *testing.T, data []byte) (messages []M, timesS []float64) {
	records, err := readAll(data)
	require.NoError(t, err)
	for _, record := range records {
		if m, is := record.Frame.Message.(M); is {
			messages, timesS = append(messages, m), append(timesS, record.At.Seconds())
		}
	}
	return messages, timesS
}

func TestTheFormatIsToldByContent(t *testing.T) {
	var encoder wire.Encoder
	for want, data := range map[Format][]byte{
		Tlog:      wire.AppendRecord(nil, time.Unix(1e9, 0), encoder.Append(nil, &common.MessageHeartbeat{})),
		ULog:      newPX4Log().Bytes,
		DataFlash: []byte("junk\xA3\x95\x80\x80\x59FMT"),
	} {
		log, err := Open(bytes.NewReader(data))
		require.NoError(t, err)
		assert.Equal(t, want, log.Format())
	}
}

func TestWhatIsNoLogIsRefusedWithTheFix(t *testing.T) {
	for content, want := range map[string]string{
		"":      "the file is empty",
		"hello": "not a ULog or a DataFlash log, and not a MAVLink telemetry log (.tlog): this looks like text",
		"\uFEFFFMT, 128, 89, FMT, BBnNZ, Type,Length,Name,Format,Columns\r\n": "use the .bin file",
		"PK\x03\x04":  "unpack it first",
		"ULogEnc\x01": "decrypt it",
		"ULog\x01\x12\x35\x01" + "\x00\x00\x00\x00\x00\x00\x00\x00": "this ULog file has no flight data",
		"\xA3\x95" + strings.Repeat("x", 200):                       "this DataFlash file has no flight data",
	} {
		_, err := readAll([]byte(content))
		assert.ErrorContains(t, err, want)
	}
}

// FuzzTranslation holds both translations to what the core relies on.
func FuzzTranslation(f *testing.F) {
	f.Add(px4Flight(1).Bytes)
	f.Add(copterFlight(1).Bytes)
	f.Add(oldCopterFlight().Bytes)
	f.Add(copterPlans().Bytes)
	f.Fuzz(func(t *testing.T, data []byte) {
		records, _ := readAll(data)
		v, now := mavlink.NewVehicle(mavlink.Options{Recorded: true}), time.Duration(0)
		for _, record := range records {
			require.GreaterOrEqual(t, record.At, now)
			require.NotNil(t, record.Frame.Message)
			now = record.At
			v.Receive(now, record.Frame)
			v.Poll(now)
		}
	})
}
