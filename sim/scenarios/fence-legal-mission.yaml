version: 1
title: A legal mission is left alone
home: {height_amsl_m: 488}
mission: [{north: 120, up: 15}, {north: 120, east: 170, up: 25}]
fence: {box: {south: -200, north: 150, west: -200, east: 200}}
expect:
  landed_at: home
  actions: []
  heard: {any: none}
  commands: []
  closest_m: 28 to 31
