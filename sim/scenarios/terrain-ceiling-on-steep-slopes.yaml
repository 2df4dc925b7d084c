version: 1
title: On a steep slope, a ceiling above ground is judged where the aircraft would really stop
hills_known: true
ends_in_flight: true
cases:
  - title: a mission that comes down with room to stop is left alone
    firmware: ardupilot
    vehicle: {speed_mps: 7.7, params: {ardupilot: {FENCE_ALT_MAX: 1000}}}
    hills: {height_m: 60, width_m: 170}
    config: {fence.ceiling_agl_m: 41}
    mission: [{up: 22}, {north: 20, up: 20}, {north: 60, up: -18}]
    steps: [{when: {north_m: over 55}, within: 60s}]
    expect: {actions: [], highest_agl_m: under 36}
  - title: one that speeds back downhill to a waypoint that it overshot is held in time
    firmware: px4
    vehicle: {speed_mps: 14}
    hills: {north: -129, east: 190, height_m: 180, width_m: 400, length_m: 586, bearing_deg: 210}
    config: {fence.ceiling_agl_m: 80}
    mission: [{up: 28}, {north: -11, east: 25, up: 35}, {north: -21, east: 50, up: 57}, {north: -32, east: 76, up: 90}, {north: -43, east: 101, up: 128}, {north: -53, east: 126, up: 164}]
    steps: [{when: {action: hold/ceiling}, within: 90s}, {after: 10s}]
    expect: {highest_agl_m: under 78}
