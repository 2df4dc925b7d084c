package link

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
)

// Address says where a link goes. Parse makes one.
type Address struct {
	scheme string
	place  string // a host, or a serial device's path
	number int    // its port, or its baud rate
}

const (
	spellings        = "write udpin://HOST:PORT or tcpin://HOST:PORT to listen, udpout://HOST:PORT or tcpout://HOST:PORT to connect, or serial:///dev/ttyAMA0:921600"
	minBaud, maxBaud = 1200, 12_000_000
)

// Parse reads a link's URL, spelt as in MAVSDK: udpin://HOST:PORT and
// tcpin://HOST:PORT listen, udpout://HOST:PORT and tcpout://HOST:PORT connect, and
// serial:///dev/ttyAMA0:921600 opens a device. To listen on port 0 is to take a free one.
func Parse(url string) (Address, error) {
	address, err := parse(strings.TrimSpace(url))
	if err != nil {
		return Address{}, fmt.Errorf("link %q: %w", url, err)
	}
	return address, nil
}

func parse(url string) (Address, error) {
	if strings.HasPrefix(url, "/") {
		url = "serial:" + url
	}
	scheme, rest, _ := strings.Cut(url, ":")
	scheme = strings.ToLower(scheme)
	rest, slashes := strings.CutPrefix(rest, "//")

	var address Address
	var err error
	switch scheme {
	case "serial":
		address, err = parseSerial(rest)
	case "udpin", "udpout", "tcpin", "tcpout":
		address, err = parseNetwork(scheme, rest)
	case "udp", "tcp":
		err = fmt.Errorf("say which end this is: write %[1]sin://HOST:PORT to listen or %[1]sout://HOST:PORT to connect", scheme)
	default:
		err = errors.New(spellings)
	}
	if err == nil && !slashes {
		err = fmt.Errorf("write it as %s", address)
	}
	return address, err
}

func parseSerial(text string) (Address, error) {
	const spelling = "write serial:///dev/ttyAMA0:921600"
	colon := strings.LastIndexByte(text, ':') // names in /dev/serial/by-path have colons too
	switch {
	case !strings.HasPrefix(text, "/"):
		return Address{}, errors.New("the device's path must start with a third slash: " + spelling)
	case colon < 0:
		return Address{}, errors.New("a colon and the baud rate must follow the device: " + spelling)
	}
	baud, err := strconv.Atoi(text[colon+1:])
	if err != nil || baud < minBaud || baud > maxBaud {
		return Address{}, fmt.Errorf("the baud rate must be a number from %d to %d: %s", minBaud, maxBaud, spelling)
	}
	return Address{"serial", text[:colon], baud}, nil
}

func parseNetwork(scheme, text string) (Address, error) {
	listens := strings.HasSuffix(scheme, "in")
	spelling := fmt.Sprintf("write %s://HOST:PORT, as in %[1]s://127.0.0.1:14540", scheme)
	host, portText, err := net.SplitHostPort(text)
	if err != nil || strings.ContainsAny(host, "/@ \t\r\n") {
		return Address{}, errors.New(spelling)
	}
	port, err := strconv.ParseUint(portText, 10, 16)
	ip, _ := netip.ParseAddr(host)
	switch {
	case err != nil, port == 0 && !listens:
		return Address{}, errors.New("the port must be a number from 1 to 65535: " + spelling)
	case host == "" && listens:
		return Address{}, fmt.Errorf("write %s://127.0.0.1:%d to listen to this computer alone, or %[1]s://0.0.0.0:%[2]d to every network", scheme, port)
	case host == "", ip.IsUnspecified() && !listens:
		return Address{}, errors.New("name the host to connect to: " + spelling)
	}
	return Address{scheme, host, int(port)}, nil
}

// String returns the address as a URL that Parse reads.
func (a Address) String() string {
	if a.scheme == "serial" {
		return fmt.Sprintf("serial://%s:%d", a.place, a.number)
	}
	return a.scheme + "://" + a.hostPort()
}

func (a Address) hostPort() string { return net.JoinHostPort(a.place, strconv.Itoa(a.number)) }

// network narrows "udp" or "tcp" to one version of IP. Autopilots speak IPv4, so a
// name such as localhost must not resolve to IPv6.
func (a Address) network(protocol string) string {
	if strings.Contains(a.place, ":") {
		return protocol + "6"
	}
	return protocol + "4"
}
