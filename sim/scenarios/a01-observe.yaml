version: 1
title: In observe we decide and alert, and never command
home: {height_amsl_m: 0}
mission: {north: 3000, up: 30}
fence: {in_file: true, box: {south: -200, north: 200, west: -200, east: 200}}
config: {authority: observe}
steps:
  - {when: {from_home_m: over 900}, expect: {actions: [hold/fence]}}
  - {do: {drain_to: 0.07}}
  - {when: {action: land/no_site}, within: 10s}
  - {after: 5s}
ends_in_flight: true
expect:
  commands: []
  heard: {"Fence ahead: would hold": some, would land: some, landing: none}
