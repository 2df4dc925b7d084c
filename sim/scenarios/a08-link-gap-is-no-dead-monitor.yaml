version: 1
title: A gap in all telemetry is not taken for a dead battery monitor
mission: {north: 1500, up: 15}
steps:
  - {when: {from_home_m: over 100}, do: {link: {cut: true}}}
  - {after: 8.4s, do: {link: {drop: [BATTERY_STATUS, SYS_STATUS]}}}
  - {after: 1s, do: {link: {}}}
  - {after: 10s}
ends_in_flight: true
expect: {heard: {telemetry is back: 1, Battery monitor lost: 0}, actions: []}
