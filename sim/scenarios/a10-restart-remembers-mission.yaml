version: 1
title: A restart remembers what has become of the mission
mission: {north: 3000, up: 20}
ends_in_flight: true
cases:
  - title: once abandoned, it is not resumed
    config: {ground_station.timeout: 5s}
    steps:
      - {when: {from_home_m: over 80}, do: ground_station_lost}
      - {when: {action: return/ground_station}, within: 10s}
      - {after: 3s, do: [ground_station_back, select_mission]}
      - {after: 5s, do: kill_supervisor}
      - {after: 2s, do: restart_supervisor}
      - {after: 8s, do: gps_lost}
      - {after: 3s, do: gps_back}
      - {after: 15s, expect: {speed_mps: under 1}}
  - title: its resumes stay used up
    config: {position.max_resumes: 2}
    steps:
      - {when: {from_home_m: over 80}, do: gps_lost}
      - {after: 3s, do: gps_back}
      - {after: 15s, do: gps_lost}
      - {after: 3s, do: gps_back}
      - {after: 15s, do: kill_supervisor, expect: {speed_mps: over 4}}
      - {after: 2s, do: restart_supervisor}
      - {after: 8s, do: gps_lost}
      - {after: 3s, do: gps_back}
      - {after: 15s, expect: {speed_mps: under 1}}
  - title: a hold for position is resumed, once the position is good
    config: {position.slow_error_m: 2, position.hold_error_m: 3}
    steps:
      - {when: {from_home_m: over 80}, do: {gps_error_m: 4}}
      - {when: {action: hold/position}, within: 15s}
      - {after: 4s, do: kill_supervisor}
      - {after: 2s, do: restart_supervisor}
      - {after: 10s, do: {gps_error_m: 0}, expect: {speed_mps: under 2, logged: {resume: none}}}
      - {when: {north_m: over 200}, within: 30s}
  - title: it gets its own speed back
    vehicle: {speed_mps: 7}
    steps:
      - {when: {from_home_m: over 80}, do: {gps_error_m: 4}}
      - {when: {action: slow/position_degraded}, within: 15s}
      - {after: 8s, do: [kill_supervisor, {gps_error_m: 0}], expect: {speed_mps: under 4}}
      - {after: 4s, do: restart_supervisor}
      - {after: 20s, expect: {speed_mps: 6 to 8}}
  - title: it had a fix to lose
    steps:
      - {when: {from_home_m: over 80}, do: [kill_supervisor, gps_lost]}
      - {after: 500ms, do: restart_supervisor}
      - {when: {logged: {carrying on with the flight: 1}}, within: 4s}
      - {when: {action: hold/position}, within: 2s}
