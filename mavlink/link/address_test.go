package link

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParse(t *testing.T) {
	for url, want := range map[string]Address{
		"udpin://0.0.0.0:14540":                            {"udpin", "0.0.0.0", 14540},
		"UDPOUT://localhost:14580":                         {"udpout", "localhost", 14580},
		"tcpin://[::1]:0":                                  {"tcpin", "::1", 0},
		"tcpout://127.0.0.1:5760":                          {"tcpout", "127.0.0.1", 5760},
		"serial:///dev/ttyAMA0:921600":                     {"serial", "/dev/ttyAMA0", 921600},
		"serial:///dev/serial/by-path/usb-0:1.2:1.0:57600": {"serial", "/dev/serial/by-path/usb-0:1.2:1.0", 57600},
	} {
		got, err := Parse(" " + url + "\n")
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestParseSaysTheRightSpelling(t *testing.T) {
	for url, want := range map[string]string{
		"":                          "udpin://HOST:PORT",
		"127.0.0.1:14540":           "udpin://HOST:PORT",
		"udp://:14540":              "udpin://HOST:PORT to listen or udpout://HOST:PORT to connect",
		"tcp:127.0.0.1:5760":        "tcpout://HOST:PORT",
		"udpin:0.0.0.0:14550":       "write it as udpin://0.0.0.0:14550",
		"udpin://:14540":            "udpin://0.0.0.0:14540",
		"udpout://127.0.0.1":        "udpout://HOST:PORT",
		"udpout://0.0.0.0:14540":    "name the host",
		"tcpout://127.0.0.1:0":      "1 to 65535",
		"tcpout://127.0.0.1:70000":  "1 to 65535",
		"/dev/ttyUSB0:57600":        "write it as serial:///dev/ttyUSB0:57600",
		"serial://dev/ttyUSB0:9600": "third slash",
		"serial:///dev/ttyUSB0":     "baud rate must follow",
		"serial:///dev/ttyUSB0:57":  "baud rate must be a number",
	} {
		_, err := Parse(url)
		assert.ErrorContains(t, err, want, url)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("udpin://[::1]:14540")
	f.Add("serial:///dev/ttyAMA0:921600")
	f.Fuzz(func(t *testing.T, url string) {
		if address, err := Parse(url); err == nil {
			again, err := Parse(address.String())
			require.NoError(t, err)
			require.Equal(t, address, again)
		}
	})
}
