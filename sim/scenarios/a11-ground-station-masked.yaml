version: 1
title: Our heartbeat does not hide a lost ground station from the autopilot
sources:
  - https://github.com/dronekit/dronekit-python/issues/947
home: {height_amsl_m: 488}
vehicle: {failsafes: {ground_station: return}}
mission: {north: 800, up: 15}
config: {ground_station.timeout: 1h}
steps:
  - {when: {from_home_m: over 60}, do: ground_station_lost}
  - {when: {state: failsafe}, within: 9s} # PX4 takes up to 3.5 s more than its timeout
expect:
  landed_at: home
  commands: []
  forbidden_frames: none
