version: 1
title: The autopilot's return is not used if it would climb into the ceiling's buffer
about: PX4 would climb to 60 m, under a ceiling of 60.4 m.
firmware: px4
seed: 2735320431
home: {lat: -32, lon: 130.82, height_amsl_m: 420.19}
vehicle:
  speed_mps: 9.43
  payload_kg: 0.51
  system_id: 99
  battery: {capacity_mah: 4514, charge: 1, cells: 4, resistance: 0.85}
mission: [{north: -120.97, east: -99.2, up: 41.47}, {north: 284.92, east: -96.07, up: 41.47}]
fence:
  - polygon: [{north: -218.15, east: 84.39}, {north: -116.42, east: -225.86}, {north: 267.23, east: -100.06}, {north: 165.5, east: 210.19}]
    in_file: true
  - keep_out: true
    polygon: [{north: -71.88, east: -4.69}, {north: -48.13, east: 3.49}, {north: -66.45, east: 56.69}, {north: -90.21, east: 48.51}]
rally: [{north: 28.09, east: 39.26}]
landing_zones:
  - name: meadow
    north: 77.41
    east: 40.1
config:
  fence.ceiling_m: "60.41"
checker: true
limit: 16m16s
expect:
  action: return/hold_unanswered
  repositions: some
  highest_m: under 55
  closest_m: over 10
  landed_at: {north: 28.09, east: 39.26} # the rally point, as the autopilot would have it
