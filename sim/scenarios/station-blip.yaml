version: 1
title: A short silence from the ground station causes nothing
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
steps:
  - {when: {from_home_m: over 40}, do: ground_station_lost}
  - {after: 5s, do: ground_station_back}
  - {after: 20s}
ends_in_flight: true
expect:
  station_gap_s: 5 to 7
  actions: []
  commands: []
