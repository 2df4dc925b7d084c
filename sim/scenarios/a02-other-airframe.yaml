version: 1
title: Another airframe is neither commanded nor judged as a multicopter
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
fence: {in_file: true, box: {south: -200, north: 200, west: -200, east: 200}}
link: {fixed_wing: true}
steps:
  - {when: {north_m: over 250}, within: 1m}
ends_in_flight: true
expect:
  actions: []
  commands: []
  heard: {Not a multicopter: 1}
