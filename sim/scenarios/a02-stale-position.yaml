version: 1
title: No command is sent on a stale position
home: {height_amsl_m: -20}
mission: {north: 3000, up: 30}
steps:
  - {when: {from_home_m: over 100}, do: {link: {drop: GLOBAL_POSITION_INT}}}
  - {after: 3s, do: {gps_error_m: 7}}
  - {when: {action: hold/position}, within: 10s}
  - {after: 5s}
ends_in_flight: true
expect:
  commands: []
  logged: {telemetry is stale: some}
