version: 1
title: Nothing is sent during a failsafe, though it flies home through a keep-out
home: {height_amsl_m: 488}
vehicle: {failsafes: {ground_station: return}}
mission: [{east: 200, up: 30}, {north: 3000, east: 200, up: 30}]
fence: {keep_out: true, box: {south: 150, north: 250, west: -100, east: 150}}
steps:
  - {when: {from_home_m: over 500}, do: ground_station_lost}
expect:
  landed_at: home
  closest_m: under 0
  commands: []
