package sim

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/mavlink/wire"
)

func listenOnLoopback(t *testing.T) (conn *link.Link, url string) {
	address, err := link.Parse("udpin://127.0.0.1:0")
	require.NoError(t, err)
	conn, err = link.Open(address)
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	return conn, strings.Replace(conn.Address().String(), "udpin", "udpout", 1)
}

func awaitMessage[M message.Message](t *testing.T, conn *link.Link, matches func(M) bool) {
	t.Helper()
	for timeout := time.After(30 * time.Second); ; {
		select {
		case event := <-conn.Events():
			for _, frame := range event.Frames {
				if m, ok := frame.Message.(M); ok && matches(m) {
					return
				}
			}
		case <-timeout:
			t.Fatalf("no such %T arrived", *new(M))
		}
	}
}

func TestServeAnswersAGroundStationAndPassesOnTheDaemonsAlerts(t *testing.T) {
	daemon, daemonURL := listenOnLoopback(t)
	station, stationURL := listenOnLoopback(t)
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() {
		served <- Serve(ctx, ServeOptions{Firmware: "ardupilot", Links: []string{daemonURL, stationURL}}, io.Discard)
	}()
	for _, conn := range []*link.Link{daemon, station} {
		awaitMessage(t, conn, func(m *common.MessageHeartbeat) bool { return m.Autopilot == common.MAV_AUTOPILOT_ARDUPILOTMEGA })
	}

	require.NoError(t, station.Send((&wire.Encoder{System: 255, Component: 190}).Append(nil, &common.MessageParamRequestList{TargetSystem: 1})))
	awaitMessage(t, station, func(m *common.MessageParamValue) bool { return m.ParamIndex == m.ParamCount-1 })
	require.NoError(t, daemon.Send((&wire.Encoder{System: 1, Component: 191}).Append(nil, &common.MessageStatustext{Text: "Fence ahead"})))
	awaitMessage(t, station, func(m *common.MessageStatustext) bool { return m.Text == "Fence ahead" })
	stop()
	assert.NoError(t, <-served)
}
