version: 1
title: A return that waits for the take-off does not mask the ceiling
about: near the buffer, over the ceiling, short of energy, GPS glitch
firmware: px4
seed: 2230161210
home: {lat: -57.57, lon: 172.03, height_amsl_m: 26.55}
vehicle:
  speed_mps: 5.76
  wind_estimate: true
  battery: {capacity_mah: 763, charge: 0.53, cells: 6, resistance: 0.28}
mission: [{north: 91.83, east: -22.94, up: 55.91}, {north: 54.12, east: -67.37, up: 14.99}, {north: 96.05, east: 18.68, up: 24.76}, {north: 83.21, east: -39.77, up: 24.76}, {north: 94.73, east: -13.51, up: 24.76}]
fence:
  - centre: {north: 12.16, east: 6.73}
    radius_m: 100
    in_file: true
  - keep_out: true
    polygon: [{north: -23.97, east: 5.67}, {north: -55.36, east: -6.96}, {north: -35.67, east: -55.94}, {north: -4.27, east: -43.32}]
    in_file: true
config:
  fence.ceiling_m: "51.54"
steps:
  - at: 1m41.15s
    do: [{gps_glitch: {north: -26.22, east: -50.22}}]
  - at: 1m45.84s
    do: [{gps_glitch: {}}]
limit: 17m6s
checker: true
