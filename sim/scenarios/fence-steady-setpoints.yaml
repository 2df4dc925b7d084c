version: 1
title: Another program's steady flight, and the legal return after it, are left alone
about: Neither is about to surge at the fence.
firmware: px4
seed: 882170765
home: {lat: -0.31, lon: 179.9995, height_amsl_m: -3.88}
vehicle:
  speed_mps: 10.6
  battery: {capacity_mah: 2316, charge: 1, cells: 4, resistance: 0.63}
  failsafes: {fence: hold}
mission: [{north: 44.31, east: 112.35, up: 18.01}, {north: 109.54, east: 134.06, up: 18.01}, {north: -30.03, east: 16.62, up: 18.01}, {north: -38.63, east: 53.81, up: 18.01}, {north: 38.76, east: 46.52, up: 18.01}]
fence:
  - centre: {north: 88.53, east: 11.64}
    radius_m: 181.87
  - keep_out: true
    polygon: [{north: 86.65, east: 32.35}, {north: 94.71, east: 10.06}, {north: 112.23, east: 4.49}, {north: 131.45, east: -6.32}, {north: 132.99, east: 16.14}, {north: 145.32, east: 34.45}, {north: 123.15, east: 35.71}, {north: 109.58, east: 39.08}]
rally: [{north: 62.19, east: 167.43}]
link: {delay: 230ms, ack_lies: 0.32}
steps:
  - at: 1m5.51s
    do: [{stream_setpoints: {north: -3.6, east: 0.32}}]
  - at: 1m17.32s
    expect: {speed_mps: 3.3 to 3.9, published: {FW_FENCE_M: 20 to 30}} # heading for the fence
    do: [select_return]
checker: true
limit: 14m50s
expect:
  commands: []
  closest_m: 15 to 22
  landed_at: home
