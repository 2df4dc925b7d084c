version: 1
title: A pack that is about to give out is landed at once
about: near the buffer, near the energy margin, failing pack
firmware: px4
seed: 3206670552
home: {lat: 26.37, lon: 121.29, height_amsl_m: 1026.15}
vehicle:
  speed_mps: 9.9
  px4_1_17: true
  battery: {capacity_mah: 1392, charge: 1, cells: 4, resistance: 0.33}
  failsafes: {fence: hold}
wind: {north: -7.58, east: 3.79}
mission: [{north: 95.66, east: 90.24, up: 42.59}, {north: -201.88, east: 51.88, up: 42.59}, {north: -211.37, east: 86.58, up: 42.59}, {north: 73.9, east: -6.27, up: 42.59}, {north: 22.57, east: -136.43, up: 42.59}]
fence:
  - polygon: [{north: -129.57, east: -159.92}, {north: -9.02, east: -147.85}, {north: 83.59, east: -153.29}, {north: 193.6, east: -114.98}, {north: 136.42, east: 1.63}, {north: 152.77, east: 90.1}, {north: 64.94, east: 111.5}, {north: -25.9, east: 300.22}, {north: -129.52, east: 171.6}, {north: -239.98, east: 79.92}, {north: -216.93, east: -62.75}]
config:
  fence.ceiling_m: "50.63"
steps:
  - at: 2m3.37s
    do: [{pack_resistance: 2.4}]
checker: true
limit: 17m55s
expect:
  heard: {MAYDAY battery: some}
