version: 1
title: A return for a lost ground station is finished after a restart between its legs
mission: [{east: 200, up: 15}, {north: 400, east: 200, up: 15}, {north: 400, up: 15}, {north: 900, up: 15}]
fence: {keep_out: true, box: {south: 150, north: 250, west: -80, east: 150}}
steps:
  - {when: {from_home_m: over 500}, do: ground_station_lost}
  - {after: 35s, do: restart_supervisor, expect: {repositions: some, north_m: over 250}}
limit: 7m
expect: {landed_at: home, closest_m: over 10}
