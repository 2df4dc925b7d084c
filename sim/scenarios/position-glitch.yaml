version: 1
title: A glitch across the fence causes nothing
sources:
  - https://github.com/ArduPilot/ardupilot/issues/1516
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
fence: {box: {south: -200, north: 4000, west: -50, east: 50}}
steps:
  - {when: {from_home_m: over 200}, do: {gps_glitch: {east: 80}}}
  - {after: 1s, do: {gps_glitch: {}}}
  - {after: 20s}
ends_in_flight: true
expect:
  gnss_jump_m: over 75
  commands: []
