version: 1
title: On a hillside a forced landing prices the descent to each open place
about: The nearest open ground is downhill, and too far below for what is left.
firmware: px4
seed: 2246090517
home: {lat: 61.06, lon: 168.58, height_amsl_m: -7.67}
vehicle:
  speed_mps: 10.99
  px4_1_17: true
  battery: {capacity_mah: 5794, charge: 1, cells: 3, resistance: 1.26}
  failsafes: {fence: return}
wind: {north: 7.33, east: 0.51}
hills: [{north: 135.89, east: -29.06, height_m: 91.38, width_m: 252.91, length_m: 519.4, bearing_deg: 68.72}]
hills_known: true
mission: [{north: -5.29, east: -14.73, up: 28}, {north: -10.58, east: -29.46, up: 32.24}, {north: 17.66, east: -32.33, up: 53.51}, {north: 45.89, east: -35.19, up: 83.76}, {north: 74.13, east: -38.06, up: 109.52}, {north: 102.36, east: -40.92, up: 119.38}, {north: 130.6, east: -43.79, up: 119.38}, {north: 158.84, east: -46.65, up: 119.38}, {north: 187.07, east: -49.52, up: 108.93}, {north: 215.31, east: -52.38, up: 82.84}, {north: 243.54, east: -55.25, up: 52.67}, {north: 271.78, east: -58.11, up: 119.38}]
fence:
  - polygon: [{north: 26.03, east: -94.18}, {north: 256.72, east: -19.59}, {north: 306.61, east: 279.83}, {north: 19.95, east: 349.94}, {north: -235.22, east: 255.53}, {north: -90.58, east: 43.2}]
    in_file: true
  - keep_out: true
    polygon: [{north: 148.6, east: 108.13}, {north: 128.3, east: 127.17}, {north: 112.03, east: 103.06}, {north: 118.92, east: 72.07}, {north: 156.02, east: 77.13}]
    in_file: true
no_land:
  - name: village
    polygon: [{north: 124.78, east: 3.37}, {north: 103.09, east: -7.93}, {north: 78.22, east: -6.53}, {north: 68.56, east: -28.61}, {north: 48.56, east: -55.73}, {north: 67.11, east: -81.93}, {north: 99.98, east: -76.07}, {north: 122.71, east: -95.29}, {north: 164.95, east: -100.65}, {north: 162.45, east: -57.92}, {north: 164.82, east: -29.6}, {north: 164.47, east: 7.8}]
steps:
  - at: 1m1s
    do: [{drain_to: 0.09}]
checker: true
expect: {action: land/no_site, no_land_m: over 3}
