version: 1
title: A mission that sinks well below its first leg may end in a valley, so a low pack goes home
about: The landing item has the altitude of home, which is on a hillside.
firmware: ardupilot
seed: 3228445304
home: {lat: 64.05, lon: -174.78, height_amsl_m: 2318.38}
vehicle:
  speed_mps: 5.84
  payload_kg: 0.18
  battery: {capacity_mah: 927, charge: 1, cells: 6, resistance: 0.36}
  failsafes: {fence: return, ground_station: land}
  params:
    ardupilot:
      FENCE_ALT_MAX: 1000
      FS_OPTIONS: 1
      PSC_JERK_XY: 6
      RTL_ALT: 6116
      RTL_CLIMB_MIN: 422
wind: {north: 1.96, east: -1.19}
hills: [{north: -48.34, east: -4.62, height_m: 83.3, width_m: 170}]
mission: [{north: 20.2, east: -0.02, up: 42.43}, {north: 40.41, east: -0.04, up: 17.37}, {north: 60.61, east: -0.06, up: 10.82}, {north: 31.33, east: -1.88, up: 28.18}, {north: 2.04, east: -3.71, up: 69.74}, {north: -27.24, east: -5.53, up: 81.6}, {north: -56.52, east: -7.36, up: 81.6}, {north: -85.81, east: -9.19, up: 79.7}, {north: -115.09, east: -11.01, up: 47.43}]
lands_at: {north: -115.09, east: -11.01}
fence:
  - centre: {north: -55.85, east: -36.78}
    radius_m: 188.97
    in_file: true
no_land:
  - name: road
    polygon: [{north: -16.64, east: 190.04}, {north: 4.51, east: 197.22}, {north: 136.04, east: -190.16}, {north: 114.88, east: -197.34}]
  - name: road
    polygon: [{north: -138.68, east: -298.97}, {north: -166.88, east: -289.03}, {north: 35.42, east: 284.86}, {north: 63.62, east: 274.92}]
  - name: road
    polygon: [{north: 71.53, east: 483.53}, {north: 96.26, east: 476.61}, {north: -176.33, east: -497.74}, {north: -201.06, east: -490.82}]
landing_zones:
  - name: meadow
    north: -156.8
    east: -83.59
steps:
  - at: 1m31s
    do: [{drain_to: 0.35}]
checker: true
expect: {first_action: return/energy, landed_at: home}
