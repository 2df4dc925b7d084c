package config

import (
	"fmt"
	"net"
	"strconv"
)

// Web is the web section.
type Web struct {
	Listen string `key:"listen" default:"127.0.0.1:8191" doc:"The page's HOST:PORT, or off. With 0.0.0.0:8191, anyone who can reach this computer can see it."`
}

// IsOff reports whether there is to be no page.
func (w Web) IsOff() bool { return w.Listen == "" || w.Listen == "off" }

func (w Web) check() error {
	_, port, _ := net.SplitHostPort(w.Listen)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil && !w.IsOff() {
		return fmt.Errorf("%q is not HOST:PORT, such as 127.0.0.1:8191, or off", w.Listen)
	}
	return nil
}
