version: 1
title: A mission that we have held goes on at the speed that it had set
about: Copter forgets a DO_CHANGE_SPEED when its mission is resumed.
mission: [{north: 30, up: 30, then_mps: 4}, {north: 3000, up: 30}]
ends_in_flight: true
steps:
  - {when: {north_m: over 80}, within: 2m, expect: {speed_mps: 3.5 to 4.5}, do: gps_lost}
  - {after: 3s, do: gps_back}
  - {after: 30s, expect: {speed_mps: 3.5 to 4.5, first_action: hold/position}}
cases:
  - title: a lower one
  - title: though the first commands are lost
    firmware: ardupilot
    steps:
      - {when: {north_m: over 80}, within: 2m, do: gps_lost}
      - {after: 3s, do: [gps_back, ignore_commands: [DO_CHANGE_SPEED]]}
      - {when: {speed_mps: over 6}, within: 30s, do: {ignore_commands: []}}
      - {after: 15s, expect: {speed_mps: 3.5 to 4.5}}
  - title: a higher one
    vehicle: {speed_mps: 5}
    mission: [{north: 30, up: 30, then_mps: 9}, {north: 3000, up: 30}]
    steps:
      - {when: {north_m: over 150}, within: 2m, do: gps_lost}
      - {after: 3s, do: gps_back}
      - {after: 30s, expect: {speed_mps: 8 to 10, first_action: hold/position}}
