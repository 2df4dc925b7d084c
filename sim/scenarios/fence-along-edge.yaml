version: 1
title: Flying along an edge from two metres inside causes nothing
home: {height_amsl_m: 488}
mission: [{north: 200, up: 15}, {north: 200, east: 200, up: 15}]
fence: {box: {south: -100, north: 400, west: -2, east: 300}}
expect:
  landed_at: home
  actions: []
  commands: []
  closest_m: 0 to 2.5 # home and the first leg are 2 m inside, and the autopilot alone keeps to them
