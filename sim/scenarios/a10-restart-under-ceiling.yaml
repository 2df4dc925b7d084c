version: 1
title: After a restart no ceiling is judged until the ground is known
about: The field is 1,829 m above the sea, so a ceiling counted from zero would be far below.
firmware: px4
seed: 258282907
home: {lat: 6.99, lon: 68.93, height_amsl_m: 1828.9}
vehicle:
  speed_mps: 12.31
  battery: {capacity_mah: 3000, charge: 1, cells: 4, resistance: 0.23}
mission: [{north: -81.48, east: 38.7, up: 21.39}, {north: 84.51, east: -3.81, up: 21.39}]
fence:
  - centre: {north: -3.18, east: -1.25}
    radius_m: 102.12
  - keep_out: true
    polygon: [{north: -15.61, east: -25.3}, {north: -29.1, east: -37.07}, {north: -29.96, east: -56.26}, {north: -17.32, east: -70.64}, {north: 0.23, east: -61.27}, {north: 10.39, east: -59.79}, {north: 26.85, east: -54.17}, {north: 22.51, east: -38.19}, {north: 9.46, east: -32.38}, {north: -0.28, east: -32.65}]
config:
  fence.ceiling_m: "39.2"
link: {delay: 240ms, jitter: 20ms}
steps:
  - at: 6.52s
    do: [kill_supervisor]
  - at: 8.59s
    do: [restart_supervisor]
    expect: {height_m: over 2}
limit: 13m4s
checker: true
expect: {logged: {after a restart: some}, actions: [], closest_m: over 10, landed_at: home}
