version: 1
title: A first fence with an id is used as soon as it has been read
about: through the fence, near the energy margin, poor link
firmware: px4
seed: 1017090455
home: {lat: 36.08, lon: -77.97, height_amsl_m: 186.02}
vehicle:
  speed_mps: 14.08
  battery: {capacity_mah: 763, charge: 0.99, cells: 6, resistance: 0.26}
  failsafes: {battery: land, battery_at: 0.19}
mission: [{north: -14.43, east: -261.95, up: 13.33}, {north: -144.08, east: 30.76, up: 37.9}, {north: -156.42, east: -69.57, up: 37.9}, {north: -129.6, east: 38.07, up: 37.9}]
fence:
  - polygon: [{north: 49.02, east: 32.3}, {north: 7.67, east: 222.93}, {north: -126.29, east: 111.17}, {north: -217.59, east: 23.47}, {north: -278.03, east: -130.23}, {north: -105.08, east: -160.11}, {north: 3.39, east: -263.62}, {north: 160.46, east: -204.86}, {north: 195.62, east: -39.57}]
    in_file: true
  - keep_out: true
    polygon: [{north: 37.13, east: 119.64}, {north: 15.93, east: 131.39}, {north: -1.86, east: 115.02}, {north: -19.55, east: 109.06}, {north: -35.25, east: 88.72}, {north: -9.87, east: 77.31}, {north: -2.24, east: 45.79}, {north: 25.11, east: 54.47}, {north: 55.86, east: 65.54}, {north: 60.4, east: 98.79}]
  - keep_out: true
    polygon: [{north: -43.77, east: -107.33}, {north: -16.11, east: -116.59}, {north: -0.86, east: -119.7}, {north: 27.23, east: -129.49}, {north: 36.39, east: -102.84}, {north: 19.03, east: -84.51}, {north: 10.72, east: -57.56}, {north: -10.28, east: -77.79}, {north: -36.74, east: -79.89}]
config:
  fence.ceiling_m: "63.64"
link: {delay: 230ms, jitter: 120ms, loss: 0.1, ack_loss: 0.73}
steps:
  - when: {logged: {"fence: 19 items": 1}}
    expect: {height_m: over 10} # the read outlasts most of the climb
  - when: {action: hold/fence}
    within: 5s # a second read would take over 15 s
checker: true
limit: 15m18s
expect:
  lost_frames: over 500
  closest_m: over 10
  landed_at: home
