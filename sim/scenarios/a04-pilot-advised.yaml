version: 1
title: A pilot on the sticks is advised and not commanded
home: {height_amsl_m: -20}
mission: {north: 3000, up: 30}
steps:
  - {when: {from_home_m: over 500}, do: pilot_takes_over}
  - {after: 10s, do: {drain_to: 0.03}}
  - {after: 10s}
ends_in_flight: true
expect:
  commands: []
  heard: {land now: some}
