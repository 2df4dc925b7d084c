version: 1
title: A failsafe return that is over its site is left to land
about: near the buffer, short of energy
firmware: px4
seed: 418193680
home: {lat: -16.81, lon: 82.23, height_amsl_m: -8.6}
vehicle:
  speed_mps: 13.65
  px4_1_17: true
  battery: {capacity_mah: 1144, charge: 0.25, cells: 4, resistance: 0.24}
  failsafes: {battery: return, battery_at: 0.15}
wind: {north: -7.49, east: -3.36}
mission: [{north: 139.29, east: -6.17, up: 29.76}, {north: 193.28, east: 42.97, up: 29.76}, {north: -15.47, east: 89.7, up: 29.76}]
fence:
  - polygon: [{north: -90.77, east: 37.31}, {north: -27.98, east: -62.48}, {north: 91.81, east: -67.7}, {north: 212.28, east: 40.51}, {north: 112.51, east: 186.9}, {north: -37.72, east: 151.29}]
  - keep_out: true
    centre: {north: -63.15, east: 108.27}
    radius_m: 37.01
config:
  fence.ceiling_m: "38.9"
checker: true
limit: 13m52s
