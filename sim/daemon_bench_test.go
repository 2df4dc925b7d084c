package sim

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/terrain"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/supervisor"
)

const (
	benchStep       = 20 * time.Millisecond // PX4 sends positions at 50 Hz
	benchFenceM     = 1500
	px4BytesPerStep = 25_000 / 50
)

// nationalZones returns the Dutch no-fly zones or, without them, as many generated ones.
func nationalZones(p *process) string {
	root := cmp.Or(os.Getenv("FLIGHTWARDEN_TESTDATA"), "../shared/data")
	if !filepath.IsAbs(root) {
		root = filepath.Join("..", root)
	}
	path, _ := filepath.Abs(filepath.Join(root, "operator-files/netherlands-no-fly.kmz"))
	if _, err := os.Stat(path); err == nil {
		return path
	}
	const zones, corners = 340, 300
	var all orb.MultiPolygon
	for i := range zones {
		centre, ring := geo.Move(polder.Point, bearing(137.5*float64(i), 6000*math.Sqrt(float64(i+2)))), orb.Ring{}
		for corner := range corners + 1 {
			ring = append(ring, geo.Move(centre, bearing(360*float64(corner%corners)/corners, 2000)))
		}
		all = append(all, orb.Polygon{ring})
	}
	return p.save("zones.geojson", map[string]any{"type": "MultiPolygon", "coordinates": all})
}

// rollingGround falls from home into valleys 40 m deep, with slopes of up to 8 degrees.
func rollingGround(at geo.Vec) float64 {
	return 20 * (math.Cos(at.North/150)*math.Cos(at.East/200) - 1)
}

// terrainTile writes rollingGround as a whole SRTM tile of 1 arc-second, which is 26 MB.
func terrainTile(b *testing.B) (path string) {
	const side = 3601
	westDeg, northDeg := math.Floor(polder.Point.Lon()), math.Ceil(polder.Point.Lat())
	eastM, tile := make([]float64, side), make([]byte, 0, 2*side*side)
	for column := range side {
		eastM[column] = geo.Offset(polder.Point, orb.Point{westDeg + float64(column)/3600, polder.Point.Lat()}).East
	}
	for row := range side {
		northM := geo.Offset(polder.Point, orb.Point{polder.Point.Lon(), northDeg - float64(row)/3600}).North
		for _, eastM := range eastM {
			tile = binary.BigEndian.AppendUint16(tile, uint16(int16(math.Round(rollingGround(geo.Vec{East: eastM, North: northM})))))
		}
	}
	path = filepath.Join(b.TempDir(), terrain.KeyAt(polder.Point).TileName()+".hgt")
	require.NoError(b, os.WriteFile(path, tile, 0o600))
	return path
}

// cruise is an aircraft on a long leg, at the rates of PX4's default onboard link.
type cruise struct {
	*aircraft.Aircraft
	encoder  wire.Encoder
	overhear func(arrival) // if set, it gets what the process sends, in place of the aircraft
}

func newCruise(p *process, spec aircraft.Spec) *cruise {
	p.settings["fence"].(map[string]any)["keep_out"] = nationalZones(p)
	spec.SystemID, spec.Home, spec.SpeedMPS, spec.Mission = 1, polder, 10, []aircraft.Waypoint{{At: geo.Vec{North: 1400}, HeightM: 30}}
	c := &cruise{encoder: wire.Encoder{System: 1, Component: 1}, Aircraft: aircraft.New(spec)}
	for c.StartMission(); c.Truth().Position.North < 50; {
		c.step()
	}
	c.Receive((&wire.Encoder{System: 1, Component: 191}).Append(nil, &common.MessageCommandLong{
		TargetSystem: 1, TargetComponent: 1, Command: common.MAV_CMD_SET_MESSAGE_INTERVAL, Param1: 33, Param2: float32(benchStep.Microseconds()),
	}))
	return c
}

func (c *cruise) frame(m message.Message) wire.Frame {
	return wire.Frame{System: 1, Component: 1, Message: m, Raw: c.encoder.Append(nil, m)}
}

// step makes the simulator's telemetry up to 25 kB/s with messages that we have no use for.
func (c *cruise) step() []wire.Frame {
	c.Step(benchStep)
	data := c.Transmit(nil)
	frames := new(wire.Scanner).Scan(nil, data)
	for size := len(data); size < px4BytesPerStep-30; size += len(frames[len(frames)-1].Raw) {
		frames = append(frames, c.frame(&common.MessageHighresImu{FieldsUpdated: 0x1FFF}))
	}
	return frames
}

// fly runs in real time. It sends each frame in a datagram of its own, and keeps flight
// commands from the aircraft.
func (c *cruise) fly(p *process, d time.Duration, alter func([]wire.Frame) []wire.Frame) (commands []time.Time) {
	steps := time.NewTicker(benchStep)
	defer steps.Stop()
	for end := time.Now().Add(d); time.Now().Before(end); <-steps.C {
		for _, heard := range p.take() {
			switch {
			case c.overhear != nil:
				c.overhear(heard)
			case changesTheFlight(heard.Frame):
				commands = append(commands, heard.at)
			default:
				c.Receive(heard.Raw)
			}
		}
		for _, frame := range alter(c.step()) {
			p.send(frame.Raw)
		}
	}
	return commands
}

func unaltered(frames []wire.Frame) []wire.Frame { return frames }

// usage is what a process has used since its start.
type usage struct {
	at      time.Time
	cpu     time.Duration
	wakeUps int // the times that one of its threads was given a processor
	peakMB  float64
	fileMB  float64 // resident pages of the binary, which are part of the peak
}

func (p *process) usage() usage {
	dir := fmt.Sprint("/proc/", p.command.Process.Pid)
	status, err := os.ReadFile(dir + "/status")
	if err != nil {
		p.t.Skip("no /proc")
	}
	megabytes := func(field string) float64 {
		kiB, _ := strconv.ParseFloat(string(regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(status)[1]), 64)
		return kiB * 1024 / 1e6
	}
	u := usage{at: time.Now(), peakMB: megabytes("VmHWM"), fileMB: megabytes("RssFile")}
	threads, _ := filepath.Glob(dir + "/task/*/schedstat")
	require.NotEmpty(p.t, threads)
	for _, path := range threads {
		text, err := os.ReadFile(path)
		require.NoError(p.t, err)
		var ranNS, waitedNS, runs int
		_, err = fmt.Sscan(string(text), &ranNS, &waitedNS, &runs)
		require.NoError(p.t, err)
		u.cpu, u.wakeUps = u.cpu+time.Duration(ranNS), u.wakeUps+runs
	}
	return u
}

func reportUsage(b *testing.B, before, after usage) {
	seconds := after.at.Sub(before.at).Seconds()
	b.ReportMetric(100*(after.cpu-before.cpu).Seconds()/seconds, "%core")
	b.ReportMetric(float64(after.wakeUps-before.wakeUps)/seconds, "wake-ups/s")
	b.ReportMetric(after.peakMB, "peak-MB")
	b.ReportMetric(after.fileMB, "binary-MB")
}

func reportDelays(b *testing.B, delays []time.Duration) {
	slices.Sort(delays)
	require.NotEmpty(b, delays)
	b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(delays[len(delays)*99/100].Seconds()*1000, "p99-ms")
	b.ReportMetric(delays[len(delays)-1].Seconds()*1000, "max-ms")
}

// BenchmarkDaemon runs the real binary with the recorder, a national set of zones and terrain.
func BenchmarkDaemon(b *testing.B) {
	b.Run("bare", measureBare)
	daemon, tile := buildBinary(b), terrainTile(b)
	for _, load := range []struct {
		name    string
		measure func(*testing.B, *process, *cruise)
	}{{"cruise", measureCruise}, {"reaction", measureReaction}, {"flood", func(b *testing.B, p *process, c *cruise) {
		defer flood(b, p)()
		measureReaction(b, p, c)
	}}} {
		b.Run(load.name, func(b *testing.B) {
			p := newProcess(b, daemon, benchFenceM)
			p.settings["terrain"] = map[string]any{"files": []string{tile}}
			c := newCruise(p, aircraft.Spec{Firmware: aircraft.PX4, Ground: rollingGround})
			p.start()
			c.settle(p)
			load.measure(b, p, c)
			patches, _ := filepath.Glob(filepath.Join(p.records()[0], "terrain/*"))
			require.NotEmpty(b, patches, "the record holds the terrain that was used")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func (c *cruise) settle(p *process) {
	for p.address() == nil {
		require.Empty(p.t, c.fly(p, time.Second, unaltered))
	}
	require.Empty(p.t, c.fly(p, 5*time.Second, unaltered))
}

// measureBare gives the same traffic to a program that only reads it, and sends some positions back. What it
// costs, and how long it takes, is down to the machine and to Go.
func measureBare(b *testing.B) {
	p := newProcess(b, buildProgram(b, "./testdata/bare"), benchFenceM)
	c := newCruise(p, aircraft.Spec{Firmware: aircraft.PX4, Ground: rollingGround})
	p.startWith(p.socket.LocalAddr().String())
	c.settle(p)
	before, sentAt := p.usage(), map[string]time.Time{}
	var delays []time.Duration
	c.overhear = func(echo arrival) {
		if sent, found := sentAt[string(echo.Raw)]; found {
			delays = append(delays, echo.at.Sub(sent))
		}
	}
	c.fly(p, 30*time.Second, func(frames []wire.Frame) (rest []wire.Frame) {
		for _, frame := range frames {
			if _, isPosition := frame.Message.(*common.MessageGlobalPositionInt); isPosition {
				sentAt[string(frame.Raw)] = time.Now()
				p.send(frame.Raw)
			} else {
				rest = append(rest, frame)
			}
		}
		return rest
	})
	reportUsage(b, before, p.usage())
	reportDelays(b, delays)
	b.ReportMetric(0, "ns/op")
}

func measureCruise(b *testing.B, p *process, c *cruise) {
	before := p.usage()
	require.Empty(b, c.fly(p, 20*time.Second, unaltered))
	reportUsage(b, before, p.usage())
}

// measureReaction plays many short flights at the fence. Each position has a longitude of
// its own, so the record says which one decided.
func measureReaction(b *testing.B, p *process, c *cruise) {
	const stepsEach = 8
	sentAt, step := map[int32]time.Time{}, 0
	commands := c.fly(p, 30*time.Second, func(frames []wire.Frame) (rest []wire.Frame) {
		for _, frame := range frames {
			switch m := frame.Message.(type) {
			case *common.MessageHeartbeat:
				if m.Type == common.MAV_TYPE_GCS {
					rest = append(rest, frame)
				}
			case *common.MessageGlobalPositionInt:
				beat := &common.MessageHeartbeat{Autopilot: common.MAV_AUTOPILOT_PX4, Type: common.MAV_TYPE_QUADROTOR, CustomMode: 4<<24 | 4<<16}
				if step++; step%stepsEach == 1 {
					p.send(c.frame(beat).Raw)
				}
				// It arms on the second step, and is suddenly too fast on the fifth.
				at := geo.Move(polder.Point, geo.Vec{North: benchFenceM - 20})
				m.Lat, m.Lon, m.Vx, m.Vy = int32(at.Lat()*1e7), int32(at.Lon()*1e7)+int32(step), int16(max((step-1)%stepsEach-3, 0)*300), 0
				data := c.frame(m).Raw
				sentAt[m.Lon] = time.Now()
				p.send(data)
				if beat.BaseMode = common.MAV_MODE_FLAG_SAFETY_ARMED; step%stepsEach == 2 {
					p.send(c.frame(beat).Raw)
				}
			default:
				rest = append(rest, frame)
			}
		}
		return rest
	})
	b.ReportMetric(p.usage().peakMB, "peak-MB")
	require.NoError(b, p.command.Process.Signal(syscall.SIGTERM))
	require.NoError(b, p.command.Wait())

	decisions, err := os.ReadFile(filepath.Join(p.records()[0], "decisions.jsonl"))
	require.NoError(b, err)
	var delays []time.Duration
	for line := range strings.Lines(string(decisions)) {
		var event supervisor.Event
		require.NoError(b, json.Unmarshal([]byte(line), &event))
		require.NotEqual(b, "gap", event.Kind)
		sent, found := sentAt[int32(math.Round(event.Values["lon"]*1e7))]
		if i := slices.IndexFunc(commands, sent.Before); event.Action == "hold" && found && i >= 0 {
			delays = append(delays, commands[i].Sub(sent))
		}
	}
	b.ReportMetric(float64(step/stepsEach), "flights")
	b.ReportMetric(float64(len(delays)), "holds")
	reportDelays(b, delays)
}

// flood adds 20,000 frames a second, ten to a datagram, with every other one damaged.
func flood(b *testing.B, p *process) (stop func()) {
	const perSecond, perDatagram = 20_000, 10
	random, encoder := rand.New(rand.NewPCG(1, 2)), wire.Encoder{System: 1, Component: 1}
	var datagrams [64][]byte
	for i := range len(datagrams) * perDatagram {
		frame := encoder.Append(nil, &common.MessageHighresImu{TimeUsec: random.Uint64(), FieldsUpdated: 0x1FFF})
		for j := 1 + random.IntN(20); i%2 == 1 && j < len(frame); j++ {
			frame[j] = byte(random.Uint32())
		}
		datagrams[i/perDatagram] = append(datagrams[i/perDatagram], frame...)
	}
	done, rate := make(chan struct{}), make(chan float64)
	go func() {
		for start, sent := time.Now(), 0; ; {
			select {
			case <-done:
				rate <- float64(sent) / time.Since(start).Seconds()
				return
			case <-time.After(time.Millisecond):
			}
			for ; float64(sent) < perSecond*time.Since(start).Seconds(); sent += perDatagram {
				p.send(datagrams[sent/perDatagram%len(datagrams)])
			}
		}
	}()
	return func() {
		close(done)
		b.ReportMetric(<-rate, "frames/s")
	}
}
