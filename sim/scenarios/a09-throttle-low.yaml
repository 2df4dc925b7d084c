version: 1
title: With the throttle stick at its lowest, our hold keeps its height
sources:
  - https://github.com/ArduPilot/ardupilot/issues/29458
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
fence: {in_file: true, box: {south: -200, north: 100, west: -200, east: 200}}
steps:
  - {do: [rc: {3: 1000}, launch]} # on the ground: PX4 takes a stick that moves in flight as a takeover
  - {when: {action: hold/fence}, within: 1m}
  - {after: 25s, throughout: {height_m: 13 to 17}}
ends_in_flight: true
expect:
  speed_mps: under 1
  closest_m: over 10
