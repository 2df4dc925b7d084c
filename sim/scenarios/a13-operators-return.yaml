version: 1
title: The operator's return is left to finish
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
fence:
  - {box: {south: -200, north: 4000, west: -200, east: 200}}
  - {keep_out: true, box: {south: 400, north: 700, west: -500, east: 500}}
steps:
  - {when: {from_home_m: over 100}, do: select_return}
  - {after: 2s, do: ground_station_lost}
expect:
  landed_at: home
  action: return/ground_station
  commands: []
