version: 1
title: Another program is stopped and never repositioned
home: {height_amsl_m: 2500}
mission: {north: 3000, up: 30}
landing_zones: {name: meadow, north: 1400}
steps:
  - {when: {from_home_m: over 100}, do: {stream_setpoints: {north: 8}}}
  - {when: {north_m: over 1500}, within: 5m, do: {drain_to: 0.11}}
  - {when: {action: divert/home_out_of_reach}, within: 10s}
expect:
  sent: {any: some}
  repositions: none
