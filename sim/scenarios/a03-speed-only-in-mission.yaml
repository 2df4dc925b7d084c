version: 1
title: A degraded position does not slow the operator's go-to
mission: {north: 800, up: 30}
steps:
  - {when: {from_home_m: over 50}, do: {go_to: {north: 100, east: 400, up: 30}}}
  - {after: 5s, do: {gps_error_m: 4}}
  - {after: 15s}
checker: true
ends_in_flight: true
expect:
  action: slow/position_degraded
  commands: []
