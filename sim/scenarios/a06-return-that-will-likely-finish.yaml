version: 1
title: A failsafe's return that the likely energy covers is not cancelled for a nearer base
firmware: ardupilot
seed: 4217427922
home: {lat: 43.51, lon: 179.5, height_amsl_m: 110.68}
vehicle:
  speed_mps: 8.14
  payload_kg: 0.5
  high_drag: true
  battery: {capacity_mah: 1796, charge: 1, cells: 4, resistance: 0.26}
  failsafes: {fence: land, battery: land, battery_at: 0.16}
mission: [{north: 16.82, east: 179.21, up: 42.04}, {north: 64.75, east: 322.12, up: 18.17}, {north: 86.58, east: 413.83, up: 18.17}, {north: 48.31, east: 579.98, up: 18.17}, {north: 42.62, east: 613.88, up: 18.17}, {north: 73.13, east: 748.06, up: 27.63}, {north: 65.36, east: 781.81, up: 33.8}, {north: 73.34, east: 841.21, up: 37.13}, {north: 125.9, east: 844.14, up: 37.13}]
lands_at: {north: 125.9, east: 844.14}
fence:
  - polygon: [{north: 61.29, east: -78.68}, {north: -78.68, east: -61.29}, {north: 149.52, east: 1775.49}, {north: 289.49, east: 1758.1}]
  - keep_out: true
    polygon: [{north: 93.77, east: 971.62}, {north: 36.76, east: 968.25}, {north: 42.14, east: 877.32}, {north: 99.15, east: 880.69}]
    in_file: true
  - keep_out: true
    polygon: [{north: 179.28, east: 1057.49}, {north: 163.14, east: 1069.88}, {north: 140.21, east: 1067.01}, {north: 117.26, east: 1049.32}, {north: 115.57, east: 1016.24}, {north: 143.6, east: 999.24}, {north: 170.19, east: 1006.64}, {north: 192.4, east: 1017.4}, {north: 190.59, east: 1041.66}]
rally: [{north: 47.71, east: 688.52}]
config:
  fence.ceiling_m: "71.93"
  terrain.flat: "true"
steps:
  - at: 2m54.71s
    do: [rc_lost]
  - at: 3m47.7s
    do: [rc_back]
checker: true
expect: {commands: [], landed_at: {north: 47.71, east: 688.52}}
