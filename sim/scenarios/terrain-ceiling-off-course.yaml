version: 1
title: An aircraft that strays from a legal climb is held under a ceiling above ground
about: Every leg keeps well under the ceiling. The aircraft overshoots a waypoint, and turns back for it out over the slope.
firmware: px4
vehicle: {speed_mps: 9.6, params: {px4: {MPC_ACC_HOR: 5, MPC_TILTMAX_AIR: 45}}}
hills: {north: 33, east: 275, height_m: 120, width_m: 400}
hills_known: true
mission:
  - {east: 54.5, up: 34.1}
  - {east: 81.8, up: 38.5}
  - {east: 109.1, up: 52.5}
  - {east: 136.3, up: 73.5}
  - {east: 163.6, up: 97.4}
  - {east: 190.9, up: 120}
config: {fence.ceiling_agl_m: 68.8}
steps:
  - {when: {action: hold/ceiling}, within: 2m}
  - after: 10s
ends_in_flight: true
expect: {highest_agl_m: under 63.8}
