version: 1
title: A failsafe return is priced before it is replaced
about: near the energy margin, GPS glitch, pilot takes over
firmware: px4
seed: 1942419934
home: {lat: -7.86, lon: 179.9995, height_amsl_m: 22.74}
vehicle:
  speed_mps: 5.04
  high_drag: true
  px4_1_17: true
  battery: {capacity_mah: 763, charge: 0.87, cells: 6, resistance: 0.23}
  failsafes: {fence: return, battery: return, battery_at: 0.21}
wind: {north: 0.8, east: -0.63}
mission: [{north: 53.14, east: -51.88, up: 43.66}, {north: 37.39, east: -25.89, up: 39.46}, {north: 0.42, east: -12.24, up: 39.46}, {north: -67.87, east: -42.8, up: 26.12}, {north: -94.31, east: -33.38, up: 26.12}]
fence:
  - polygon: [{north: -43.7, east: -79.26}, {north: 5.53, east: -103.24}, {north: 70.51, east: -84.77}, {north: 112.5, east: -20.07}, {north: 27.97, east: 22.14}, {north: 5.86, east: 61.39}, {north: -36.55, east: 143.94}, {north: -96.97, east: 88.2}, {north: -140.18, east: 46.04}, {north: -173.59, east: -10.91}, {north: -125.4, east: -59.98}, {north: -79.39, east: -75.93}]
  - keep_out: true
    polygon: [{north: -61.66, east: 28.76}, {north: -53.05, east: 18.36}, {north: -36.11, east: 19.31}, {north: -29.73, east: 38.09}, {north: -43.73, east: 56.55}, {north: -57.53, east: 39.79}]
rally: [{north: 24.24, east: -37.91}]
landing_zones:
  - name: meadow
    north: 2.26
    east: -72.3
config:
  fence.ceiling_m: "70.08"
steps:
  - at: 9.19s
    do: [{gps_glitch: {north: -6.98, east: 68.61}}]
  - at: 13.87s
    do: [{gps_glitch: {}}]
  - at: 1m34.04s
    do: [pilot_takes_over]
  - at: 1m41.82s
    do: [select_mission]
checker: true
limit: 16m2s
