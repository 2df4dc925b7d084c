version: 1
title: A mission that is braking for a legal corner is left alone on a poor link
about: A lost frame does not count as latency, and the braking goes on.
firmware: px4
seed: 962402855
home: {lat: 60.87, lon: -9.94, height_amsl_m: -12.93}
vehicle:
  speed_mps: 12.3
  battery: {capacity_mah: 1560, charge: 1, cells: 4, resistance: 0.32}
  failsafes: {fence: return}
wind: {north: 7.24, east: 0.85}
mission: [{north: 119.83, east: 18.42, up: 13.43}, {north: -115.63, east: -20.25, up: 25.63}]
fence:
  - centre: {north: 2.34, east: -3.25}
    radius_m: 134.24
link: {delay: 60ms, loss: 0.16}
steps:
  - {when: {speed_mps: over 11}, within: 30s}
  - {when: {speed_mps: under 2}, within: 15s, expect: {closest_m: 13 to 20}} # at the corner
checker: true
limit: 13m26s
expect:
  commands: []
  lost_frames: over 500
  closest_m: over 10
