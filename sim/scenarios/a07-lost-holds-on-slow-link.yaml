version: 1
title: Holds that a slow link loses are repeated without waiting for it
about: through the fence, poor link, after the first command, clock jump
firmware: ardupilot
seed: 3024999706
home: {lat: -32.37, lon: 35.55, height_amsl_m: 2021.69}
vehicle:
  speed_mps: 6.59
  battery: {capacity_mah: 2009, charge: 1, cells: 6, resistance: 0.72}
  failsafes: {fence: return}
wind: {north: -0.84, east: 6.6}
mission: [{north: -46.94, east: 133.24, up: 35.63}, {north: -189.39, east: -124.49, up: 35.63}, {north: -52.1, east: -191.11, up: 35.63}, {north: 28.16, east: -53.85, up: 26.95}]
fence:
  - centre: {north: -4.38, east: -0.7}
    radius_m: 256.77
    in_file: true
  - keep_out: true
    polygon: [{north: -55.56, east: 97.24}, {north: -41.81, east: 83.72}, {north: -23.05, east: 82.77}, {north: 8.25, east: 87.12}, {north: 0.3, east: 117.14}, {north: -12.35, east: 145.79}, {north: -45.15, east: 144.8}, {north: -70.09, east: 124.3}]
    in_file: true
link: {delay: 240ms, jitter: 120ms, loss: 0.17, ack_loss: 0.42}
steps:
  - when: {sent: {any: over 0}}
  - after: 20.39s
    do: [{clock_jump: -438000h0m0s}]
checker: true
limit: 18m7s
