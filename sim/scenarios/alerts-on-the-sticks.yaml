version: 1
title: A pilot on the sticks hears of each new cause, and for as long as the aircraft is outside
mission: {north: 100, up: 15}
fence: {keep_out: true, in_file: true, box: {south: 150, north: 900, west: -300, east: 300}}
steps:
  - {when: {from_home_m: over 30}, do: {fly_sticks: {north: 5}}}
  - {when: {north_m: over 280}, within: 90s, do: gps_lost}
  - {after: 4s}
ends_in_flight: true
expect:
  heard: {"Fence ahead: stop now": 1, "Outside the fence by": 3 to 4, "Position unreliable": 1}
  commands: []
