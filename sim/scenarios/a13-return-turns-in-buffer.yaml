version: 1
title: An operator's return that turns round just inside the buffer is left alone
about: near the energy margin, poor link, another program
firmware: ardupilot
seed: 4182400446
home: {lat: -37.14, lon: 179.9995, height_amsl_m: 861.89}
vehicle:
  speed_mps: 12.7
  copter_4_7: true
  battery: {capacity_mah: 1144, charge: 0.99, cells: 4, resistance: 0.25}
  failsafes: {fence: hold, ground_station: land}
mission: [{north: 68.99, east: 18.46, up: 25.43}, {north: 130.02, east: 12.32, up: 25.43}, {north: 133.99, east: -34.94, up: 34.68}, {north: -3, east: -58.58, up: 34.68}]
fence:
  - centre: {north: -1.6, east: -9.53}
    radius_m: 165.03
config:
  fence.ceiling_m: "53.08"
link: {delay: 170ms, jitter: 20ms, loss: 0.11}
steps:
  - at: 1m8.21s
    do: [{stream_setpoints: {north: 6.29, east: 0.88}}]
  - at: 1m31.14s
    do: [select_return]
checker: true
limit: 13m53s
