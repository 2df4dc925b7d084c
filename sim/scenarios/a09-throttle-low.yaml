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
  - {after: 25s, throughout: {height_m: 13 to 17}, do: pilot_takes_over, expect: {speed_mps: under 1}}
  - {when: {height_m: under 10}, within: 10s} # in the pilot's hands, the same stick brings it down
ends_in_flight: true
expect:
  closest_m: over 10
