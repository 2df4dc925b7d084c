version: 1
title: A fix that is still usable does not hold a legal mission
about: The buffer has room for its error, which lasts through the corner nearest to the fence.
firmware: px4
seed: 2226297130
home: {lat: 4.33, lon: 157.37, height_amsl_m: 29.14}
vehicle:
  speed_mps: 5.88
  wind_estimate: true
  system_id: 131
  battery: {capacity_mah: 3979, charge: 1, cells: 4, resistance: 0.95}
wind: {north: -0.7, east: -2.99}
mission: [{north: 30.28, east: -186.86, up: 42.63}, {north: 160.6, east: -101.96, up: 44.41}, {north: -56.83, east: 104.74, up: 31.75}, {north: 37.4, east: -180.07, up: 31.75}, {north: 126.15, east: 85.7, up: 39.96}]
fence:
  - polygon: [{north: 108.16, east: 251.62}, {north: -128, east: 207.73}, {north: -49.54, east: -214.47}, {north: 186.62, east: -170.59}]
landing_zones:
  - name: meadow
    north: -28.22
    east: 109.9
checker: true
limit: 23m57s
expect:
  closest_m: over 10
  landed_at: home
cases:
  - title: usable
    steps:
      - {when: {east_m: under -170}, within: 90s, do: {gps_error_m: 2.66}}
      - {after: 15s, expect: {closest_m: 11 to 15}, do: {gps_error_m: 0}}
    expect: {commands: []}
  - title: a little worse is only slowed # which shows that the error reaches us
    steps:
      - {when: {east_m: under -170}, within: 90s, do: {gps_error_m: 3.5}}
      - {after: 15s, expect: {closest_m: 11 to 15}, do: {gps_error_m: 0}}
    expect: {actions: [slow/position_degraded, continue/none]}
