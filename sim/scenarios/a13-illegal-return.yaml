version: 1
title: Someone else's return through a keep-out is replaced
home: {height_amsl_m: 2500}
fence: {keep_out: true, box: {south: 150, north: 250, west: -80, east: 150}}
mission: [{east: 200, up: 15}, {north: 400, east: 200, up: 15}, {north: 400, up: 15}, {north: 3000, up: 15}]
steps:
  - {when: {from_home_m: over 500}, do: select_return}
expect:
  landed_at: home
  closest_m: over 10
  first_action: return/illegal_return
