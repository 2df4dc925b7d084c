version: 1
title: A mission that will meet a ceiling above ground is held before it starts down the slope
about: Held on the way down, it would level off and run out over the falling ground.
firmware: px4
seed: 1806924590
home: {lat: -55.4, lon: -52.71, height_amsl_m: 1.96}
vehicle:
  speed_mps: 13.26
  battery: {capacity_mah: 454, charge: 1, cells: 14, resistance: 0.37}
  failsafes: {fence: return, ground_station: land}
  params:
    px4:
      NAV_RCL_ACT: 2
wind: {north: 2.89, east: 2.58}
hills: [{north: 26.31, east: 0.69, height_m: 41.29, width_m: 170, length_m: 292.8, bearing_deg: 81}]
hills_known: true
mission: [{north: 18.72, east: 15.25, up: 47.77}, {north: 37.44, east: 30.49, up: 47.77}, {north: 10.02, east: 36.33, up: 53.48}, {north: -17.4, east: 42.17, up: 47.24}, {north: 4.95, east: 28.55, up: 49.83}, {north: 27.29, east: 14.93, up: 49.83}, {north: 49.64, east: 1.31, up: 49.83}, {north: 23.08, east: -7.13, up: 49.8}, {north: -3.48, east: -15.56, up: 49.8}]
fence:
  - polygon: [{north: 75.33, east: -234.24}, {north: 133.52, east: -174.04}, {north: 151.3, east: -98.88}, {north: 100.04, east: -43.85}, {north: 68.08, east: -6.75}, {north: 32.33, east: 78.73}, {north: -41.48, east: 46.96}, {north: -55.64, east: -29.2}, {north: -77.94, east: -68.94}, {north: -57.48, east: -109.28}, {north: -72.47, east: -190.31}, {north: -11.12, east: -253.95}]
  - keep_out: true
    polygon: [{north: -80.29, east: 9.4}, {north: -102.75, east: -32.65}, {north: -25.76, east: -73.76}, {north: -3.3, east: -31.71}]
config:
  fence.ceiling_agl_m: "61.95"
checker: true
expect: {first_action: hold/ceiling, highest_agl_m: under 60}
