version: 1
title: While the estimator rejects the position, nothing navigates
sources:
  - https://github.com/ArduPilot/ardupilot/issues/1516
home: {height_amsl_m: 0}
mission: {north: 3000, up: 30}
steps:
  - {when: {from_home_m: over 300}, do: ground_station_lost}
  - {name: glitch, after: 7s, do: {gps_glitch: {east: 80}}}
  - {after: 6s}
ends_in_flight: true
expect:
  since: glitch
  action: hold/position
  sent: {NAV_RETURN_TO_LAUNCH: none}
  repositions: none
