version: 1
title: A go-to towards the fence is stopped, whatever the mode says
sources:
  - https://github.com/PX4/PX4-Autopilot/issues/12761
home: {height_amsl_m: 488}
mission: {east: 180, up: 15}
fence: {in_file: true, box: {south: -200, north: 150, west: -200, east: 200}}
steps:
  - {when: {from_home_m: over 20}, do: {go_to: {north: 400, east: 40, up: 15}}}
  - {when: {action: hold/fence}, within: 1m, expect: {speed_mps: over 5}}
  - {after: 10s}
ends_in_flight: true
expect:
  speed_mps: under 1
  closest_m: over 10
