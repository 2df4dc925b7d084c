version: 1
title: Nothing navigates on a bad position
sources:
  - https://github.com/ArduPilot/ardupilot/issues/1516
home: {height_amsl_m: 0}
mission: {north: 3000, up: 30}
steps:
  - {when: {from_home_m: over 1000}, do: ground_station_lost}
  - {when: {action: return/ground_station}, within: 15s}
  - {after: 20s, do: {gps_error_m: 7}}
  - {after: 20s, expect: {speed_mps: under 1, from_home_m: over 500}}
  - {do: {gps_error_m: 0}}
expect:
  landed_at: home
