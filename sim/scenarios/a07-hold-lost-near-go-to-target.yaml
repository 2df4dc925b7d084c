version: 1
title: A go-to whose target is near is not taken for our hold
about: near the buffer, poor link, go-to
firmware: px4
seed: 1504870397
home: {lat: 18, lon: -92.08, height_amsl_m: 510.09}
vehicle:
  speed_mps: 13.02
  px4_1_17: true
  battery: {capacity_mah: 2215, charge: 1, cells: 6, resistance: 0.98}
wind: {north: 2.92, east: 6.74}
mission: [{north: 57.43, east: -62.77, up: 20.52}, {north: 83.87, east: 169.54, up: 34.16}, {north: 45.97, east: 49.43, up: 34.16}, {north: 50.1, east: 177.9, up: 34.16}, {north: -15.28, east: 69.6, up: 26.1}, {north: 50.1, east: 177.9, up: 34.16}, {north: 45.97, east: 49.43, up: 34.16}, {north: 83.87, east: 169.54, up: 34.16}, {north: 57.43, east: -62.77, up: 20.52}]
fence:
  - centre: {north: 37.79, east: 57.06}
    radius_m: 136.85
    in_file: true
  - keep_out: true
    centre: {north: 13.92, east: 47.26}
    radius_m: 16.8
    in_file: true
  - keep_out: true
    centre: {north: -48.13, east: 57.87}
    radius_m: 18.96
    in_file: true
link: {delay: 60ms, loss: 0.12, ack_loss: 0.76}
steps:
  - at: 44.94s
    do: [{go_to: {north: 152.18, east: -28.01, up: 20.52}}]
  - at: 1m7.09s
    do: [select_return]
checker: true
limit: 18m48s
