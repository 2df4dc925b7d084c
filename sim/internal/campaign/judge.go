package campaign

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/checker"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
	"github.com/flightwarden/flightwarden/supervisor"
)

// Judge repeats a flight without the supervisor on the built-in simulator, and has the checker judge
// both. Files already in loaded are not read again.
func Judge(flown scenario.Result, configFile string, loaded supervisor.Setup) (supervised, unsupervised checker.Verdict, err error) {
	twin := scenario.Fly(&flight.World{}, withoutTelemetry(flown.Scenario), scenario.Options{ConfigFile: configFile, Unsupervised: true})
	if err := cmp.Or(flown.Err, twin.Err); err != nil {
		return supervised, unsupervised, err
	}
	known, err := flightSetup(flown.Scenario, configFile, loaded, max(farthestM(&flown), farthestM(&twin)))
	if err != nil {
		return supervised, unsupervised, err
	}
	supervised, unsupervised = checker.Judge(evidence(known, flown), evidence(known, twin))
	return supervised, unsupervised, nil
}

func farthestM(flown *scenario.Result) (m float64) {
	for i := range flown.Samples {
		m = max(m, flown.Samples[i].Position.Len())
	}
	return m
}

// withoutTelemetry turns off the companion port and the past, which an unsupervised flight does not need.
func withoutTelemetry(s scenario.Scenario) scenario.Scenario {
	s.Vehicle.Battery.Earlier = nil
	params := map[string]float64{aircraft.CompanionPort: 0}
	maps.Copy(params, s.Vehicle.Params[s.Firmware])
	s.Vehicle.Params = map[aircraft.Firmware]map[string]float64{s.Firmware: params}
	return s
}

// flightSetup is what the checker knows of a flight before it is flown.
func flightSetup(s scenario.Scenario, configFile string, loaded supervisor.Setup, farthestM float64) (checker.Flight, error) {
	overrides := map[string]string{"authority": string(config.Command)}
	maps.Copy(overrides, s.Config)
	cfg, err := config.Load(configFile, overrides)
	if err != nil {
		return checker.Flight{}, err
	}
	spec, air := s.Spec(), airspace(s.Fence)
	ownM, ownAGLM := autopilotCeilings(spec)
	air.CeilingM, air.CeilingAGLM, air.Ground = cmp.Or(float64(cfg.Fence.CeilingM), ownM), cmp.Or(float64(cfg.Fence.CeilingAGLM), ownAGLM), spec.Ground
	terrainKnown := s.HillsKnown || len(s.KnownTerrain(cfg.Terrain.Files)) > 0
	noLand, unladen := noLandZones(s.NoLand), spec
	unladen.Airframe.PayloadKg -= s.DroppedKg()
	if s.Home.Lat != 0 || s.Home.Lon != 0 {
		configured, noLandErr := operatorsNoLand(cfg.NoLand, spec.Home)
		loaded, err = loaded.With(cfg)
		noLand, err = append(noLand, configured...), cmp.Or(err, noLandErr)
		air.Zones = append(air.Zones, operatorsZones(loaded, &cfg.Fence, spec.Home, farthestM)...)
	}
	return checker.Flight{
		Firmware: s.Firmware, System: cmp.Or(spec.SystemID, 1), Home: spec.Home, Sites: sites(s, cfg.LandingZones), Brakes: checker.MeasureBrakes(spec),
		Ground: spec.Ground, Airspace: []checker.Airspace{air}, Airframe: aircraft.New(spec).Performance(),
		Unladen: aircraft.New(unladen).Performance(), NoLand: noLand,
		Mission:     checker.Mission{Waypoints: spec.Mission, Stops: spec.Stops, Ending: scenario.Waypoints(s.Ending())},
		StatedShare: spec.Battery.StatedMAh / cmp.Or(spec.Battery.CapacityMAh, aircraft.DefaultMAh),
		Mistakable:  isMistakable(s, &cfg.Battery),
		Limits: checker.Limits{
			Observe: cfg.Authority != config.Command, InhibitChannel: cfg.InhibitChannel,
			BufferM: cfg.Fence.BufferM, CeilingBufferM: cfg.Fence.CeilingBufferM,
			ReturnFactor: cfg.Energy.ReturnFactor, Reserve: cfg.Energy.Reserve,
			StationTimeout: cfg.GroundStation.Timeout, HoldTimeout: cfg.HoldTimeout, MaxWindMPS: cfg.Weather.MaxWindMPS, SlowErrorM: cfg.Position.SlowErrorM,
			ClearanceM: cfg.Terrain.ClearanceM, TerrainKnown: terrainKnown, Flat: cfg.Terrain.Flat,
		},
	}, err
}

// Two values of FENCE_ALT_MAX_TP. The others are the same as above home.
const aboveSea, aboveTerrain = 0, 3

// autopilotCeilings returns the autopilot's altitude fence, above home or above hills. Zero is none.
func autopilotCeilings(spec aircraft.Spec) (aboveHomeM, aglM float64) {
	switch datum, set := spec.Params["FENCE_ALT_MAX_TP"]; {
	case set && datum == aboveSea:
		return spec.Params["FENCE_ALT_MAX"] - float64(spec.Home.Height), 0
	case datum == aboveTerrain && spec.Ground != nil:
		return 0, spec.Params["FENCE_ALT_MAX"]
	}
	return cmp.Or(spec.Params["FENCE_ALT_MAX"], spec.Params["GF_MAX_VER_DIST"]), 0
}

// isMistakable reports whether resting voltage can suggest a much emptier pack. Li-ion rests lower
// than LiPo at any charge, and ten or more cells over 4.2 V read like a used pack with two more. PX4
// is always given the cell count.
func isMistakable(s scenario.Scenario, stated *config.Battery) bool {
	b := s.Vehicle.Battery
	readsHigh := b.Chemistry == "lihv" || b.VoltmeterGain > 1
	return b.Chemistry == "li-ion" && stated.Chemistry != b.Chemistry || readsHigh && b.Cells >= 10 && stated.Cells == 0 && s.Firmware != aircraft.PX4
}

func sites(s scenario.Scenario, configured []config.LandingZone) (sites []checker.Site) {
	ending, stops := s.Ending(), slices.DeleteFunc(slices.Clone(s.Mission), func(p scenario.Point) bool { return !p.Land })
	for _, point := range slices.Concat(s.Rally, stops, ending[max(len(ending)-1, 0):]) {
		sites = append(sites, checker.Site{At: point.Vec()})
	}
	for _, zone := range s.LandingZones {
		sites = append(sites, checker.Site{At: geo.Vec{North: zone.North, East: zone.East}, RadiusM: zone.RadiusM, Base: zone.Base})
	}
	for _, zone := range configured {
		sites = append(sites, checker.Site{At: geo.Offset(s.Spec().Home.Point, orb.Point{zone.Lon, zone.Lat}), RadiusM: zone.RadiusM, Base: zone.Base})
	}
	return sites
}

func airspace(fence []scenario.Zone) (air checker.Airspace) {
	for _, zone := range fence {
		if !zone.Expired {
			air.Zones = append(air.Zones, checker.Zone{Shape: zone.Shape(), FloorM: zone.FloorM, CeilingM: zone.CeilingM})
		}
	}
	return air
}

func noLandZones(areas []scenario.Area) (zones []checker.Zone) {
	for _, area := range areas {
		zones = append(zones, checker.Zone{Shape: area.Zone().Shape()})
	}
	return zones
}

func operatorsNoLand(files []config.ZoneFile, home geo.Place) (zones []checker.Zone, err error) {
	for _, file := range files {
		contents, err := missions.LoadNoLand(file.Path, missions.Choice{Only: file.Only, Except: file.Except, WidthM: file.WidthM})
		if err != nil {
			return nil, err
		}
		for _, zone := range contents.NoLand {
			zones = append(zones, checker.Zone{InsideM: func(at geo.Vec) float64 { return zone.Shape.DistanceM(geo.Move(home.Point, at)) }})
		}
	}
	return zones, nil
}

// operatorsZones and operatorsNoLand are the only places where the checker relies on product code, as it has no parsers for
// the fence files a config names. Keep-outs far beyond the flight are left out.
func operatorsZones(setup supervisor.Setup, fence *config.Fence, home geo.Place, farthestM float64) (zones []checker.Zone) {
	const beyondM = 1000 // more than the widest buffer and the longest stop together
	aboveHome := func(limit geofence.Limit) float64 {
		return map[geofence.Datum]float64{geofence.AboveGround: limit.Metres, geofence.AboveSea: limit.Metres - float64(home.Height)}[limit.Datum]
	}
	add := func(zone geofence.Zone, keepOut bool) {
		applies := len(zone.Periods) == 0 || slices.ContainsFunc(zone.Periods, func(p geofence.Period) bool {
			return !aircraft.Epoch.Before(p.From) && (p.Until.IsZero() || aircraft.Epoch.Before(p.Until))
		})
		if applies {
			zones = append(zones, checker.Zone{
				Shape:  aircraft.Shape{KeepOut: keepOut},
				FloorM: aboveHome(zone.Floor), CeilingM: aboveHome(zone.Ceiling), Alternative: fence.KeepInRule == config.InsideAny,
				InsideM: func(at geo.Vec) float64 { return zone.Shape.DistanceM(geo.Move(home.Point, at)) },
			})
		}
	}
	keepIn, keepOut := setup.Zones()
	for _, zone := range keepIn {
		add(zone, false)
	}
	for _, zone := range keepOut {
		if zone.Shape.DistanceM(home.Point) > -farthestM-beyondM {
			add(zone, true)
		}
	}
	return zones
}

var operatorsActs = map[scenario.Kind]checker.ActKind{
	scenario.PilotTakesOver: checker.TakesSticks, scenario.GoTo: checker.GoesTo, scenario.StreamSetpoints: checker.StreamsSetpoints,
	scenario.SelectReturn: checker.SelectsReturn, scenario.SelectLand: checker.SelectsLand,
	scenario.FlySticks: checker.TakesSticks, scenario.Orbit: checker.SelectsPattern, scenario.SelectMode: checker.SelectsReturn,
	scenario.SelectMission: checker.SelectsMission, scenario.Launch: checker.SelectsMission,
}

// The supervisor's derating covers capacity overstated by up to this factor, so that is no excuse.
const mostOverstated = 1.25

// evidence converts a flight record for the checker, leaving out the supervisor's own events.
func evidence(f checker.Flight, r scenario.Result) *checker.Flight {
	f.Samples = make([]checker.Sample, len(r.Samples))
	for i, sample := range r.Samples {
		f.Samples[i] = checker.Sample(sample)
	}
	f.FromAircraft, f.ToAircraft = frames(r.Down), frames(r.Up)
	log := faultLog{&f, r.Scenario}
	log.note(0, scenario.Act{Kind: scenario.SetWind, Point: r.Scenario.Wind})
	log.note(0, scenario.Act{Kind: scenario.SetLink, Link: r.Scenario.Link})
	pack := r.Scenario.Vehicle.Battery
	if f.StatedShare <= mostOverstated {
		pack.StatedMAh = 0
	}
	log.set(0, isMisread(pack), checker.Fault{Kind: checker.MisreadPack})
	for _, done := range r.Acts {
		if kind, ok := operatorsActs[done.Kind]; ok {
			f.Acts = append(f.Acts, checker.Act{At: done.At, Kind: kind})
		}
		log.note(done.At, done.Act)
	}
	return &f
}

func frames(passages []scenario.Passage) []checker.Frame {
	frames := make([]checker.Frame, len(passages))
	for i, p := range passages {
		frames[i] = checker.Frame{SentAt: p.SentAt, ArrivedAt: p.DeliveredAt, Lost: p.Lost, Frame: p.Frame}
	}
	return frames
}

// faultLog turns the acts that start and stop faults into spans of time.
type faultLog struct {
	*checker.Flight
	scenario scenario.Scenario
}

// set ends any open fault of this kind, and starts a new one if it is active.
func (l faultLog) set(at time.Duration, active bool, fault checker.Fault) {
	for i := range l.Faults {
		if old := &l.Faults[i]; old.Kind == fault.Kind && old.Until == checker.Forever {
			old.Until = at
		}
	}
	if fault.From, fault.Until = at, checker.Forever; active {
		l.Faults = append(l.Faults, fault)
	}
}

func (l faultLog) note(at time.Duration, a scenario.Act) {
	set := func(kind checker.FaultKind, active bool) { l.set(at, active, checker.Fault{Kind: kind}) }
	instant := func(kind checker.FaultKind) {
		l.Faults = append(l.Faults, checker.Fault{Kind: kind, From: at, Until: at})
	}
	switch size := a.Point.Vec().Len(); a.Kind {
	case scenario.GPSLost, scenario.GPSBack:
		set(checker.NoGPS, a.Kind == scenario.GPSLost)
	case scenario.GPSError:
		l.set(at, a.Value > 0, checker.Fault{Kind: checker.PoorGPS, Size: a.Value})
	case scenario.GPSGlitch:
		l.set(at, size > 0, checker.Fault{Kind: checker.GPSOffset, Size: size})
	case scenario.SetWind:
		l.set(at, true, checker.Fault{Kind: checker.Wind, Size: size, Wind: a.Point.Vec()})
	case scenario.GroundStationLost, scenario.GroundStationBack:
		set(checker.NoStation, a.Kind == scenario.GroundStationLost)
	case scenario.PackResistance, scenario.SecondPackLost, scenario.Thrust:
		set(checker.FailingPower, a.Kind != scenario.Thrust || a.Value < 1)
		if a.Kind == scenario.Thrust {
			set(checker.LostThrust, a.Value < 1)
		}
	case scenario.MonitorDies:
		set(checker.NoMonitor, true)
		if monitors := l.scenario.Vehicle.Battery.Monitors; len(monitors) > 0 && monitors[0].Measures == "parallel" {
			set(checker.FailingPower, true) // telemetry looks the same as when that pack drops out
		}
	case scenario.IgnoreCommands:
		set(checker.Deaf, len(a.Names) > 0)
	case scenario.SetRC:
		if us, moved := a.Channels[l.Limits.InhibitChannel]; moved {
			set(checker.Inhibited, us > 1700)
		}
	case scenario.SetLink:
		set(checker.LinkCut, a.Link.Cut || slices.Contains(a.Link.Drop, "all"))
		set(checker.BadTelemetry, len(a.Link.Drop) > 0 || a.Link.BatteryFields != "")
		l.RoundTrip = max(l.RoundTrip, 2*(a.Link.Delay+a.Link.Jitter))
	case scenario.BadSample, scenario.ForgetStreams:
		instant(checker.BadTelemetry)
	case scenario.ClockJump:
		instant(checker.ClockJump)
	case scenario.Reboot:
		instant(checker.Reboot)
	case scenario.KillSupervisor:
		set(checker.NoSupervisor, true)
	case scenario.RestartSupervisor, scenario.Reconfigure:
		set(checker.NoSupervisor, false)
		instant(checker.NoSupervisor)
	case scenario.UploadFence:
		first := l.Airspace[0]
		own := len(airspace(l.scenario.Fence).Zones)
		inFiles := slices.DeleteFunc(slices.Clone(l.scenario.Fence), func(z scenario.Zone) bool { return !z.InFile })
		zones := slices.Concat(airspace(inFiles).Zones, airspace(a.Fence).Zones, first.Zones[own:])
		first.From, first.Zones = at, zones
		l.Airspace = append(slices.Clip(l.Airspace), first)
	}
}
