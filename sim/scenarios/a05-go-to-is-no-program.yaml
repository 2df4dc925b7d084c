version: 1
title: A go-to is not taken for another program
home: {height_amsl_m: 0}
fence: {keep_out: true, box: {south: 150, north: 250, west: -80, east: 150}}
mission: [{east: 200, up: 15}, {north: 400, east: 200, up: 15}, {north: 400, up: 15}, {north: 3000, up: 15}]
steps:
  - {when: {from_home_m: over 500}, do: {go_to: {north: 550, up: 15}}}
  - {after: 20s, do: ground_station_lost}
  - {when: {state: landed}, within: 6m}
expect:
  landed_at: home
  closest_m: over 10
  repositions: some
