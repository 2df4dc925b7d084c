version: 1
title: Silence from the autopilot is announced and causes nothing
sources:
  - https://github.com/mavlink-router/mavlink-router/issues/148
home: {height_amsl_m: 488}
mission: {north: 1500, up: 15}
steps:
  - {when: {from_home_m: over 100}, do: {link: {drop: all}}}
  - {after: 1m, expect: {heard: {telemetry lost: 1}, alerts: {matching: telemetry lost, severity: under 3}}}
  - {do: {link: {}}}
  - {after: 20s}
ends_in_flight: true
expect:
  heard: {telemetry is back: 1}
  actions: []
