version: 1
title: In observe the aircraft is let through the fence
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
fence: {in_file: true, box: {south: -200, north: 100, west: -200, east: 200}}
config: {authority: observe}
steps:
  - {when: {from_home_m: over 150}}
ends_in_flight: true
expect:
  commands: []
  actions: [hold/fence]
  heard: {would hold: some}
