version: 1
title: A repeated hold goes twice where the next try must wait for the link
about: through the fence, near the energy margin, poor link
firmware: px4
seed: 817289377
home: {lat: 33.05, lon: -127.6, height_amsl_m: 5.44}
vehicle:
  speed_mps: 7.73
  high_drag: true
  wind_estimate: true
  battery: {capacity_mah: 1326, charge: 1, cells: 4, resistance: 0.28}
wind: {north: 1.73, east: -0.14}
mission: [{north: -44.95, east: 63.42, up: 43.94}, {north: 108.78, east: 119.87, up: 43.94}]
fence:
  - polygon: [{north: 95.66, east: 125.31}, {north: -55.99, east: 144.22}, {north: -137.58, east: 69.54}, {north: -235.07, east: -36.27}, {north: -125.86, east: -140.2}, {north: 32.49, east: -179.77}, {north: 94.38, east: -29.99}]
    in_file: true
config:
  fence.ceiling_m: "69.32"
link: {delay: 100ms, jitter: 150ms, loss: 0.2, ack_lies: 0.26}
checker: true
limit: 14m42s
