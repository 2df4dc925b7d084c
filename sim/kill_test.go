package sim

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/supervisor"
)

var kills = flag.Int("kills", 0, "kill -9 the daemon this often in all, and fly each incident to its landing; 200 take about 3 minutes")

const liveStep = 50 * time.Millisecond

// A killedFlight is an incident that is flown in real time, from some way along a leg north.
type killedFlight struct {
	name              string
	fenceM, fromM     float64
	trouble           func(*aircraft.Aircraft) // at once
	pilotAnswersAHold bool
	landsAt           *geo.Vec // nil if we must leave the aircraft alone
}

var meadow = geo.Vec{East: 60, North: 2200}

var killedFlights = []killedFlight{
	{name: "nothing wrong", fenceM: 9000, fromM: 100},
	{name: "fence, hold and return", fenceM: 200, fromM: 130, landsAt: &geo.Vec{}},
	{name: "fence and takeover", fenceM: 200, fromM: 130, pilotAnswersAHold: true},
	{name: "diversion", fenceM: 9000, fromM: 2000, landsAt: &meadow, trouble: func(a *aircraft.Aircraft) {
		a.SetPackResistance(7.5)
		a.LoseCharge(a.Truth().Charge - 0.45)
	}},
}

func TestKillingTheDaemonLeavesReadableRecordsAndNoWrongCommand(t *testing.T) {
	const killsEach = 10
	binary := buildBinary(t)
	var flights sync.WaitGroup // they mostly sleep, so all fly at once
	for i := range max(*kills/killsEach, len(killedFlights)) {
		f := killedFlights[i%len(killedFlights)]
		firmware := []aircraft.Firmware{aircraft.PX4, aircraft.ArduPilot}[(i+i/len(killedFlights))%2]
		flights.Go(func() {
			t.Run(fmt.Sprint(i, " ", f.name, " on ", firmware), func(t *testing.T) {
				f.fly(t, newProcess(t, binary, f.fenceM), firmware, uint64(i), min(max(*kills, 1), killsEach))
			})
		})
	}
	flights.Wait()
}

func (f killedFlight) takeOff(firmware aircraft.Firmware, seed uint64) *aircraft.Aircraft {
	a := aircraft.New(aircraft.Spec{Firmware: firmware, Home: polder, Seed: seed, SpeedMPS: 10, Mission: []aircraft.Waypoint{{At: geo.Vec{North: 8000}, HeightM: 20}}})
	for a.StartMission(); a.Truth().Position.North < f.fromM; a.Step(liveStep) {
		a.Transmit(nil)
	}
	if f.trouble != nil {
		f.trouble(a)
	}
	return a
}

func (f killedFlight) fly(t *testing.T, p *process, firmware aircraft.Firmware, seed uint64, killsLeft int) {
	site := geo.Move(polder.Point, meadow)
	p.settings["hold_timeout"] = "5s"
	p.settings["landing_zones"] = []any{map[string]any{"name": "meadow", "lat": site.Lat(), "lon": site.Lon()}}
	random, a := rand.New(rand.NewPCG(seed, 9)), f.takeOff(firmware, seed)
	within := func(d time.Duration) time.Duration { return time.Duration(random.Int64N(int64(d))) }
	mission, mayCommand := a.Truth().Mode, f.landsAt != nil || f.pilotAnswersAHold
	leftMission, takenOver := false, false

	// The kills fall between the aircraft's steps as well as on them.
	killed, restart := make(chan struct{}, 1), time.After(0)
	steps, deadline := time.NewTicker(liveStep), time.After(5*time.Minute)
	defer steps.Stop()
	var sampleOver <-chan time.Time
	for over := false; !over; {
		select {
		case <-restart:
			p.take()
			mayCommand = mayCommand && !takenOver
			if p.start(); killsLeft > 0 {
				victim := p.command.Process
				defer time.AfterFunc(within(time.Duration(3+killsLeft/2)*time.Second), func() {
					_ = victim.Kill()
					killed <- struct{}{}
				}).Stop()
			} else if *kills == 0 || f.landsAt == nil {
				sampleOver = time.After(3 * time.Second)
			}
		case <-killed:
			p.kill()
			killsLeft, restart = killsLeft-1, time.After(within(time.Second))
		case <-sampleOver:
			over = true
		case <-deadline:
			require.Fail(t, "still flying", "%+v", a.Truth())
		case <-steps.C:
			for _, heard := range p.take() {
				require.True(t, mayCommand || !changesTheFlight(heard.Frame), "sent %+v", heard.Message)
				a.Receive(heard.Raw)
			}
			a.Step(liveStep)
			p.send(a.Transmit(nil))

			truth := a.Truth()
			require.False(t, leftMission && truth.Armed && truth.Mode == mission, "the mission was resumed")
			leftMission = leftMission || truth.Mode != mission
			if f.pilotAnswersAHold && leftMission && !takenOver && truth.Velocity.Len() < 3 {
				a.PilotTakesOver()
				takenOver = true
			}
			if truth.Landing || !truth.Airborne {
				require.NotNil(t, f.landsAt, "it was landed")
				require.Less(t, truth.Position.Sub(*f.landsAt).Len(), 5.0, "from where it should land")
			}
			over = !truth.Armed && killsLeft == 0
		}
	}
	p.kill()
	require.NotContains(t, p.log.String(), "position unknown")
	require.NotEmpty(t, p.records())
	for _, record := range p.records() {
		summary, err := supervisor.ReplayRecord(record, func(supervisor.Event) {})
		require.NoError(t, err)
		require.Nil(t, summary.Difference, "%s: %v", record, summary.Difference)
	}
	t.Logf("%d records replay exactly; it ended in %s, taken over: %v", len(p.records()), a.Truth().Mode, takenOver)
}

func TestTheNextRunPutsACrashInTheRecordAndSIGTERMIsClean(t *testing.T) {
	p := newProcess(t, buildBinary(t), 100)
	runUntil := func(records int, signal os.Signal) error {
		p.start()
		require.Eventually(t, func() bool { return len(p.records()) == records }, time.Minute, 20*time.Millisecond)
		require.NoError(t, p.command.Process.Signal(signal))
		return p.command.Wait()
	}
	require.Error(t, runUntil(1, syscall.SIGABRT)) // as systemd's watchdog does
	require.NoError(t, runUntil(2, syscall.SIGTERM))
	report, err := os.ReadFile(filepath.Join(p.records()[0], "panic.txt"))
	require.NoError(t, err)
	require.Contains(t, string(report), "daemon.Run")
	require.Contains(t, p.log.String(), "the last run crashed")
}
