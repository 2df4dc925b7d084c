version: 1
title: A mission that we have once left for a return is not resumed by us
about: The operator overrules the return and selects the mission again. Our next hold is for position, and waits for the operator.
mission: {north: 3000, up: 20}
steps:
  - {when: {from_home_m: over 150}, do: ground_station_lost}
  - {when: {action: return/ground_station}, within: 20s}
  - {after: 5s, do: ground_station_back}
  - {after: 1s, do: select_mission}
  - {after: 5s, do: gps_lost}
  - {when: {action: hold/position}, within: 5s, do: gps_back}
  - {after: 20s}
ends_in_flight: true
expect: {action: hold/position, speed_mps: under 1}
