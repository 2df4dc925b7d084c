version: 1
title: After a restart no RTL is ordered until its parameters have been read
about: This RTL would end in a hover under the ground at the rally point.
firmware: ardupilot
seed: 576650137
home: {lat: -35.49, lon: 179.9995, height_amsl_m: 20.06}
vehicle:
  speed_mps: 12.84
  copter_4_7: true
  battery: {capacity_mah: 2863, charge: 1, cells: 8, resistance: 1.39}
  params:
    ardupilot:
      FENCE_ALT_MAX: 1000
      RTL_ALT_FINAL: 321
      RTL_ALT_TYPE: 1
      RTL_SPEED: 894
      WPNAV_ACCEL: 372
hills: [{north: -19, east: 129.84, height_m: 96.74, width_m: 254.57, length_m: 173.97, bearing_deg: 175.35}, {north: 287.28, east: 36.74, height_m: 61.17, width_m: 463.39, length_m: 180.86, bearing_deg: 86.1}]
mission: [{north: 25.72, east: -4.14, up: 28}, {north: 51.44, east: -8.28, up: 29.8}, {north: 77.16, east: -12.42, up: 35.12}, {north: 102.89, east: -16.56, up: 43.32}, {north: 128.61, east: -20.7, up: 53.38}, {north: 154.33, east: -24.84, up: 64.09}, {north: 180.05, east: -28.98, up: 64.09}, {north: 162.06, east: -6.15, up: 74.27}, {north: 144.07, east: 16.68, up: 66.21}, {north: 126.08, east: 39.51, up: 82.9}, {north: 108.08, east: 62.34, up: 112.1}, {north: 90.09, east: 85.17, up: 131.87}, {north: 72.1, east: 108, up: 134.92}, {north: 54.11, east: 130.83, up: 134.92}, {north: 36.12, east: 153.66, up: 134.22}, {north: 18.13, east: 176.49, up: 123.66}, {north: 0.13, east: 199.32, up: 103.09}, {north: -17.86, east: 222.15, up: 78.05}, {north: -35.85, east: 244.98, up: 62.78}, {north: -33.35, east: 215.74, up: 96.18}, {north: -30.84, east: 186.51, up: 124.88}, {north: -28.34, east: 157.27, up: 134.84}, {north: -25.84, east: 128.04, up: 134.84}, {north: -23.33, east: 98.8, up: 134.84}, {north: -20.83, east: 69.57, up: 121.2}, {north: -18.32, east: 40.33, up: 90.63}, {north: -15.82, east: 11.1, up: 58.06}, {north: -13.32, east: -18.14, up: 39.42}, {north: -10.81, east: -47.38, up: 38.18}, {north: -8.31, east: -76.61, up: 38.18}, {north: -5.81, east: -105.85, up: 38.18}, {north: -3.3, east: -135.08, up: 38.18}, {north: -0.8, east: -164.32, up: 38.18}, {north: 1.71, east: -193.55, up: 38.18}, {north: 4.21, east: -222.79, up: 38.18}]
lands_at: {north: 4.21, east: -222.79}
fence:
  - centre: {north: -37, east: -8.66}
    radius_m: 233.81
    in_file: true
  - keep_out: true
    polygon: [{north: 43.94, east: 72.86}, {north: 64.68, east: 82.95}, {north: 42.09, east: 129.38}, {north: 21.36, east: 119.3}]
    in_file: true
rally: [{north: -42.56, east: 187.99, up: 87.38}]
landing_zones:
  - name: depot
    north: 171.77
    east: -73.16
    base: true
steps:
  - when: {sent: {any: over 0}}
  - after: 38.25s
    do: [kill_supervisor]
  - after: 5.58s
    do: [restart_supervisor]
checker: true
limit: 26m24s
expect: {state: landed, logged: {carrying on with the flight: 1}}
