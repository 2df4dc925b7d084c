version: 1
title: The pilot is told to take over when a program's flight has no return that we may fly
mission: [{east: 120, up: 15}, {north: 400, east: 120, up: 15}, {north: 400, up: 15}, {north: 1500, up: 15}]
fence: {keep_out: true, in_file: true, box: {south: 80, north: 130, west: -60, east: 70}}
steps:
  - {when: {north_m: over 450}, do: {stream_setpoints: {north: 3}}}
  - {after: 5s, do: ground_station_lost}
  - {when: {action: return/ground_station}, within: 20s}
  - {after: 60s}
ends_in_flight: true
expect:
  logged: {"No safe return from a program": 1, "returning$": none, MAYDAY: none}
  speed_mps: under 1
