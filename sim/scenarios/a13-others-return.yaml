version: 1
title: Someone else's return satisfies ours
home: {height_amsl_m: -20}
mission: {north: 3000, up: 30}
steps:
  - {when: {from_home_m: over 1000}, do: select_return}
  - {after: 10s, do: [ground_station_lost, gps_error_m: 7]}
  - {when: {action: hold/position}, within: 10s, do: {gps_error_m: 0}}
expect:
  landed_at: home
  action: return/ground_station
  commands: []
