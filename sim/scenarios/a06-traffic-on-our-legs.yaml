version: 1
title: Our legs go on after traffic avoidance has handed Guided back
firmware: ardupilot
vehicle: {params: {ardupilot: {AVD_ENABLE: 1, AVD_F_ACTION: 2, AVD_F_RCVRY: 1}}}
mission: [{east: 120, up: 15}, {north: 400, east: 120, up: 15}, {north: 400, up: 15}, {north: 1500, up: 15}]
fence: {keep_out: true, in_file: true, box: {south: 80, north: 130, west: -60, east: 70}}
steps:
  - {when: {north_m: over 450}, do: ground_station_lost}
  - {when: {repositions: some}, within: 30s}
  - {after: 8s, do: {traffic: 6s}}
  - {when: {logged: {"withheld .A6": some}}, within: 10s}
expect: {landed_at: home, closest_m: over 10, heard: {MAYDAY: none}}
