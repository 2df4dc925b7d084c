version: 1
title: No leg begins while the aircraft is still flying back to its hold
about: near the energy margin, gale, change of wind
firmware: px4
seed: 1093017962
home: {lat: 64.75, lon: 4.04, height_amsl_m: 1803.63}
vehicle:
  speed_mps: 10.62
  battery: {capacity_mah: 1144, charge: 0.69, cells: 4, resistance: 0.28}
wind: {north: 2.24, east: -2.21}
mission: [{north: 75.93, east: -20.33, up: 17.38}, {north: -1.69, east: -9.47, up: 17.38}, {north: 35.86, east: -57.72, up: 17.38}, {north: 68.54, east: 25.35, up: 17.38}, {north: 7.52, east: 96.2, up: 17.38}]
fence:
  - polygon: [{north: 75.39, east: 151.69}, {north: -60.25, east: 126.35}, {north: -17.01, east: -105.15}, {north: 118.63, east: -79.81}]
steps:
  - at: 22.29s
    do: [{wind: {north: 33.31, east: -8.95}}]
  - at: 29.71s
    do: [{wind: {north: -9.33, east: 8.18}}]
  - at: 1m22.51s
    do: [{wind: {north: 2.24, east: -2.21}}]
  - at: 1m24.82s
    do: [{wind: {north: 2.24, east: -2.21}}]
checker: true
limit: 14m39s
