version: 1
title: A take-off is held only for the ceiling
home: {height_amsl_m: 2500}
mission: {north: 3000, up: 150}
config: {fence.ceiling_m: 100}
steps:
  - {do: {gps_error_m: 7}}
  - {when: {action: hold/position}, within: 10s}
  - {after: 5s, expect: {commands: []}}
  - {do: {gps_error_m: 0}}
  - {when: {action: hold/ceiling}, within: 1m}
  - {after: 15s}
ends_in_flight: true
expect:
  highest_m: under 95.5 # Copter overshoots the 5 m buffer by 0.2 m
