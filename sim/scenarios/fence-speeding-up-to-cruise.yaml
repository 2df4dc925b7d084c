version: 1
title: A mission that speeds up along a legal leg is left alone
about: It gains nothing beyond its cruise speed.
firmware: px4
seed: 1097959127
home: {lat: 57.79, lon: 89.84, height_amsl_m: -4.27}
vehicle:
  speed_mps: 11.4
  px4_1_17: true
  battery: {capacity_mah: 1600, charge: 1, cells: 6, resistance: 0.35}
mission: [{north: 56.69, east: 130.4, up: 22.58}, {north: -58.55, east: -22.4, up: 22.58}, {north: -35.06, east: 17.38, up: 39.09}, {north: 54.61, east: -104.97, up: 39.09}, {north: 110.24, east: 116.35, up: 21.52}]
fence:
  - centre: {north: 53.96, east: 12.65}
    radius_m: 132.39
  - keep_out: true
    centre: {north: -54.76, east: 55.7}
    radius_m: 21.24
  - keep_out: true
    polygon: [{north: -65.91, east: 44.2}, {north: -36.16, east: 31.71}, {north: -20.07, east: 70.04}, {north: -49.82, east: 82.53}]
steps:
  - {when: {speed_mps: over 11, published: {FW_FENCE_M: under 20}}, within: 1m} # at cruise, past the keep-outs
checker: true
limit: 16m29s
expect:
  commands: []
  closest_m: 12 to 17
