version: 1
title: The operator's return is not stopped for a poor position, not even in its first second
mission: {north: 800, up: 15}
steps:
  - {when: {from_home_m: over 200}, do: {gps_error_m: 7}}
  - {name: chosen, after: 1s, do: select_return}
  - {after: 8s, do: {gps_error_m: 0}}
  - {after: 20s, do: {gps_error_m: 7}}
  - {after: 8s, do: {gps_error_m: 0}}
checker: true
expect: {since: chosen, action: hold/position, commands: [], landed_at: home}
