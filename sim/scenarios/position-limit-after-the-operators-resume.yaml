version: 1
title: Copter is slowed from, and given back, the speed that the operator's resume left it at
firmware: ardupilot
ends_in_flight: true
cases:
  - title: a lower one than planned
    vehicle: {speed_mps: 5}
    mission: [{north: 30, up: 30, then_mps: 10}, {north: 1500, up: 30}]
    steps:
      - {when: {north_m: over 100}, within: 2m, do: {select_mode: BRAKE}}
      - {after: 6s, do: select_mission}
      - {after: 10s, do: {gps_error_m: 4}}
      - {after: 15s, expect: {speed_mps: under 3.6}, do: {gps_error_m: 0}}
      - {after: 25s, expect: {speed_mps: 4.4 to 5.6}}
  - title: a higher one, which a restart has lost track of
    mission: [{north: 30, up: 30, then_mps: 2}, {north: 1500, up: 30}]
    steps:
      - {when: {north_m: over 60}, within: 2m, do: {select_mode: BRAKE}}
      - {after: 6s, do: select_mission}
      - {after: 5s, do: restart_supervisor}
      - {after: 10s, expect: {speed_mps: over 8}, do: {gps_error_m: 4}}
      - {after: 15s, expect: {speed_mps: under 3.6}}
