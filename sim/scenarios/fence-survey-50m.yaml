version: 1
title: A survey in 50 m lanes that turns 20 m inside is left alone
home: {height_amsl_m: 488}
mission: [{north: 200, east: 0, up: 15}, {north: 200, east: 50, up: 15}, {north: 0, east: 50, up: 15}, {north: 0, east: 100, up: 15}, {north: 200, east: 100, up: 15}]
fence: {box: {south: -20, north: 220, west: -20, east: 120}}
expect:
  landed_at: home
  actions: []
  closest_m: 18 to 21
cases:
  - {title: calm}
  - {title: crosswind, wind: {east: 5}}
  - {title: wind along the lanes, wind: {north: 5}}
