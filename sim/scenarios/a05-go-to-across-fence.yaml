version: 1
title: A go-to overrules our hold, right across the fence
home: {height_amsl_m: 488}
vehicle: {params: {ardupilot: {FENCE_ENABLE: 0}}}
mission: {north: 800, up: 15}
fence:
  - {box: {south: -200, north: 4000, west: -200, east: 200}}
  - {keep_out: true, box: {south: 200, north: 700, west: -500, east: 500}}
steps:
  - {when: {action: hold/fence}, within: 1m}
  - {name: overruled, after: 8s, do: {go_to: {north: 400, up: 15}}}
  - {after: 2m}
ends_in_flight: true
expect:
  north_m: over 390
  since: overruled
  commands: []
  heard: {Taken over: 1}
