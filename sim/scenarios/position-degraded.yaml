version: 1
title: A degraded position slows the aircraft until it recovers
home: {height_amsl_m: 2500}
mission: {north: 3000, up: 30}
steps:
  - {when: {from_home_m: over 100}, do: {gps_error_m: 4}}
  - {after: 20s, expect: {speed_mps: 2.5 to 3.5}}
  - {do: {gps_error_m: 0}}
  - {after: 25s}
ends_in_flight: true
expect:
  speed_mps: 9.5 to 10.5
  actions: [slow/position_degraded, continue/none]
