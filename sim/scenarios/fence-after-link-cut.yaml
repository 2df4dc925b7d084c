version: 1
title: The first position after a cut does not hold a legal mission
about: The target that shows the course has not been heard again yet.
firmware: px4
seed: 3978175616
home: {lat: 13.72, lon: -50.62, height_amsl_m: 14.05}
vehicle:
  speed_mps: 11.4
  battery: {capacity_mah: 2570, charge: 1, cells: 4, resistance: 0.74}
  failsafes: {fence: land}
wind: {north: 7.22, east: -4.87}
mission: [{north: 75.2, east: 92.79, up: 20.91}, {north: 121.08, east: 25.51, up: 20.91}, {north: 87.09, east: -32.19, up: 44.06}, {north: -85.84, east: 84.24, up: 44.06}, {north: 67.82, east: -114.48, up: 44.06}]
fence:
  - centre: {north: -0.4, east: -8.28}
    radius_m: 140.53
    in_file: true
  - keep_out: true
    centre: {north: 84.95, east: -67.03}
    radius_m: 20.54
    in_file: true
landing_zones:
  - name: meadow
    north: 62.24
    east: -12.35
link: {delay: 100ms, jitter: 70ms}
steps:
  - when: {north_m: over 92.5}
    do: [{link: {cut: true}}]
  - after: 5140ms
    expect: {speed_mps: over 3, north_m: 112 to 120} # still making for the corner by the fence
    do: [{link: {delay: 100ms, jitter: 70ms, drop: POSITION_TARGET_GLOBAL_INT}}]
  - after: 100ms
    do: [{link: {delay: 100ms, jitter: 70ms}}]
checker: true
limit: 16m18s
expect:
  commands: []
  position_gap_s: 5 to 6
  logged: {telemetry is back: 1} # the link may lose the line itself
  closest_m: 12 to 17
