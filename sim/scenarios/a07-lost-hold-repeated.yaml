version: 1
title: A hold that is lost on the link is repeated at once
about: near the buffer, through the fence, poor link, lost stream
firmware: ardupilot
seed: 2384740007
home: {lat: -49.58, lon: 111.19, height_amsl_m: 337.37}
vehicle:
  speed_mps: 7.42
  payload_kg: 0.33
  system_id: 30
  battery: {capacity_mah: 3732, charge: 1, cells: 4, resistance: 0.98}
  failsafes: {fence: land, ground_station: land}
wind: {north: -7.73, east: 4.51}
mission: [{north: 8.07, east: -84.85, up: 43.36}, {north: 167.02, east: 61.02, up: 43.36}]
fence:
  - centre: {north: 5.56, east: -24.88}
    radius_m: 195.19
  - keep_out: true
    polygon: [{north: 2.66, east: -96.33}, {north: 45.38, east: -79.4}, {north: 22.64, east: -22.01}, {north: -20.09, east: -38.95}]
config:
  fence.ceiling_m: "50.51"
link: {delay: 90ms, jitter: 70ms, loss: 0.13, ack_lies: 0.42}
steps:
  - at: 1m10.48s
    do: [{link: {delay: 90ms, jitter: 70ms, loss: 0.13, drop: [HOME_POSITION], ack_lies: 0.42}}]
  - at: 1m38.55s
    do: [{link: {delay: 90ms, jitter: 70ms, loss: 0.13, ack_lies: 0.42}}]
limit: 15m14s
checker: true
