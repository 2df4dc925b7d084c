package web

import (
	"maps"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

func metricsHandler(board *Board) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collector{board})
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{DisableCompression: true}) // gzip's tables outweigh the text
}

// collector reads the board at each scrape, so the tick does nothing for metrics.
type collector struct{ board *Board }

// Describe lists nothing, as a value that is unknown has no series.
func (collector) Describe(chan<- *prometheus.Desc) {}

func (c collector) Collect(metrics chan<- prometheus.Metric) {
	s, posted := c.board.read()
	if !posted {
		return
	}
	var named prometheus.Labels
	if s.Name != "" {
		named = prometheus.Labels{"aircraft": s.Name}
	}
	gauge := func(name, help string, value Number, labels prometheus.Labels) {
		if value.Known() {
			all := prometheus.Labels{}
			maps.Copy(all, named)
			maps.Copy(all, labels)
			metrics <- prometheus.MustNewConstMetric(prometheus.NewDesc("flightwarden_"+name, help, nil, all), prometheus.GaugeValue, float64(value))
		}
	}
	a := &s.Aircraft
	gauge("build_info", "Always 1, with the running version as a label.", 1, prometheus.Labels{"version": s.ProgramVersion})
	gauge("healthy", "1 while ticks and telemetry are both current.", oneIf(s.Health() == nil), nil)
	gauge("uptime_seconds", "Time since the daemon started.", s.T+s.AgeS, nil)
	gauge("heartbeat_age_seconds", "Time since the autopilot's last heartbeat.", a.HeartbeatAgeS+s.AgeS, nil)
	gauge("commanding", "1 if authority is command.", oneIf(s.Authority == "command"), nil)
	gauge("armed", "1 if the aircraft was armed when last heard.", oneIf(a.Armed), nil)
	gauge("flying", "1 if the aircraft was in the air when last heard.", oneIf(a.Flying), nil)
	gauge("warnings", "Gaps in protection, and troubles in the daemon.", Number(len(s.Warnings)), nil)
	for action := range cause.Land + 1 {
		gauge("action", "1 for the action that the tree has chosen.", oneIf(s.Action == action.String()), prometheus.Labels{"action": action.String()})
	}
	for _, guard := range s.Guards {
		gauge("guard_failed", "1 while a guard fails.", oneIf(guard.State == Failed), prometheus.Labels{"guard": guard.Name})
	}
	if s.Health() != nil {
		return
	}
	gauge("height_meters", "Height above home.", a.HeightM, nil)
	gauge("home_distance_meters", "Distance from home.", a.HomeDistanceM, nil)
	gauge("fence_distance_meters", "Distance to the nearest boundary, negative outside.", a.FenceDistanceM, nil)
	gauge("battery_ratio", "Charge left, from 0 to 1.", s.Energy.BatteryPct/100, nil)
	gauge("energy_left_seconds", "Energy left at worst, as time in a hover.", s.Energy.LeftS, nil)
	gauge("energy_needed_seconds", "Energy for the return with its factor and reserve, as time in a hover.", s.Energy.NeededS, nil)
	gauge("turn_back_seconds", "Time until a return for energy, if the flight goes on like this.", s.Energy.TurnBackS, nil)
}

func oneIf(yes bool) Number {
	if yes {
		return 1
	}
	return 0
}
