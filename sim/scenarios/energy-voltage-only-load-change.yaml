version: 1
title: With voltage alone, a change of load is not read as a fast drain
about: The aircraft speeds up just as the rate of fall is first measured.
firmware: px4
seed: 181690298
home: {lat: -34.45, lon: -151.95, height_amsl_m: 6.85}
vehicle:
  speed_mps: 13.28
  px4_1_17: true
  battery: {capacity_mah: 1144, charge: 0.82, cells: 4, sensors: voltage, resistance: 0.35}
  failsafes: {fence: hold, ground_station: return}
wind: {north: -4.52, east: 2.43}
mission: [{north: 0.48, east: -49.96, up: 22.64}, {north: 71.05, east: -46.94, up: 22.64}, {north: 111, east: -3.79, up: 24.64}]
fence:
  - centre: {north: 54.61, east: -10.52}
    radius_m: 113.66
    in_file: true
  - keep_out: true
    polygon: [{north: 5.3, east: 50.1}, {north: 16.3, east: 72.75}, {north: 9.6, east: 93.27}, {north: -3.88, east: 105.59}, {north: -20.77, east: 105.05}, {north: -46.51, east: 106.03}, {north: -59.57, east: 80.48}, {north: -47.32, east: 53.32}, {north: -21.72, east: 34.63}]
    in_file: true
landing_zones:
  - name: meadow
    north: 28.25
    east: -40.16
steps:
  - {when: {north_m: over 68, speed_mps: under 3}, within: 45s} # the second corner
  - {when: {speed_mps: over 9}, within: 6s}
  - {after: 1500ms, expect: {published: {FW_MARGIN: 40 to 120}}}
  - {after: 9300ms, do: pilot_takes_over}
  - after: 4460ms
    expect: {speed_mps: under 1} # stopped by the pilot
    do: [select_return]
checker: true
limit: 13m13s
expect:
  commands: []
  charge: 0.42 to 0.52
  landed_at: home
