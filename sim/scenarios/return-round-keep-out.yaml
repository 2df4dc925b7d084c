version: 1
title: A return goes round a keep-out
sources:
  - https://github.com/ArduPilot/ardupilot_wiki/issues/2993
home: {height_amsl_m: 488}
fence: {keep_out: true, box: {south: 150, north: 250, west: -80, east: 150}}
mission: [{east: 200, up: 15}, {north: 400, east: 200, up: 15}, {north: 400, up: 15}, {north: 3000, up: 15}]
steps:
  - {when: {from_home_m: over 500}, do: ground_station_lost}
expect:
  landed_at: home
  closest_m: over 10
  actions: [return/ground_station, continue/none]
