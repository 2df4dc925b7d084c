version: 1
title: Another airframe is only observed
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
fence: {in_file: true, box: {south: -200, north: 200, west: -200, east: 200}}
link: {fixed_wing: true}
steps:
  - {when: {action: hold/fence}, within: 1m}
  - {after: 5s}
ends_in_flight: true
expect:
  commands: []
  heard: {Not a multicopter: 1}
