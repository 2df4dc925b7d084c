version: 1
title: A small, part-used pack with only a voltmeter does not run out
about: short of energy, misread pack, GPS dropout
firmware: px4
seed: 228129361
home: {lat: 5.04, lon: -28.5, height_amsl_m: 1625.22}
vehicle:
  speed_mps: 6.85
  battery: {capacity_mah: 763, charge: 0.43, cells: 6, sensors: voltage, resistance: 0.36}
mission: [{north: 101.2, east: 59.41, up: 35.24}, {north: 85.41, east: 107.15, up: 35.24}, {north: 131.98, east: 50.32, up: 35.24}, {north: 149.37, east: 95.08, up: 19.77}, {north: -84.68, east: 170.83, up: 16.93}]
fence:
  - polygon: [{north: -261.43, east: 304.37}, {north: -376.87, east: 26.71}, {north: 86.34, east: -165.87}, {north: 201.78, east: 111.79}]
  - keep_out: true
    polygon: [{north: -159.89, east: 71.47}, {north: -125.16, east: 62.67}, {north: -106.1, east: 57.26}, {north: -69.66, east: 48.75}, {north: -59.99, east: 83.46}, {north: -91.48, east: 99.76}, {north: -101.69, east: 118.86}, {north: -128.45, east: 124.5}, {north: -147.26, east: 102.86}]
    in_file: true
landing_zones:
  - name: meadow
    north: 173.08
    east: 90.67
steps:
  - {at: 44s, expect: {action: return/energy, speed_mps: over 5}, do: gps_lost}
  - {after: 530ms, do: gps_back}
checker: true
limit: 17m36s
expect:
  gnss_jump_m: over 3 # flown during the dropout
  charge: 0.05 to 0.2
  closest_m: over 10
