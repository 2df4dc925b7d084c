version: 1
title: Nothing is sent between an operator cancelling a failsafe and the new mode showing
about: A hold for position is due, and waits only for the failsafe to end. PX4 announces the override only while the link is still lost.
firmware: px4
vehicle: {failsafes: {ground_station: return}}
mission: {north: 800, up: 30}
config: {ground_station.timeout: 1h}
steps:
  - {when: {from_home_m: over 200}, do: ground_station_lost}
  - {when: {state: failsafe}, within: 15s}
  - {after: 10s, do: [gps_lost, link: {drop: CURRENT_MODE}]}
  - {when: {action: hold/position}, within: 3s}
  - {after: 1s, throughout: {state: failsafe}, do: [pause, gps_back]}
  - {after: 5s, do: [ground_station_back, select_land]}
checker: true
expect:
  logged: {"hold: withheld .A5": some}
  commands: []
  from_home_m: over 100
