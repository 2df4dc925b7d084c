version: 1
title: One position a degree off does not hold a mission near the buffer
about: The jump is taken out to well within a metre.
firmware: px4
seed: 3683684766
home: {lat: -13.8, lon: 179.9995, height_amsl_m: 2076.53}
vehicle:
  speed_mps: 5.74
  battery: {capacity_mah: 1156, charge: 1, cells: 4, resistance: 0.35}
  failsafes: {fence: return}
mission: [{north: -93.03, east: -18, up: 30.55}, {north: -67.18, east: 70.47, up: 30.55}, {north: 81.76, east: -124.75, up: 30.55}]
fence:
  - centre: {north: 33.75, east: -6.94}
    radius_m: 141.47
config:
  fence.ceiling_m: "39.75"
link: {delay: 150ms, jitter: 30ms, loss: 0.07}
steps:
  - at: 1m50.51s
    do: [bad_sample]
    expect: {north_m: over 60, east_m: under -95} # near the last waypoint, 14 m from the fence
checker: true
limit: 16m48s
expect: {altered_frames: some, commands: [], closest_m: 10 to 16}
