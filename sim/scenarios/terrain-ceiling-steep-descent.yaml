version: 1
title: A mission over a slope so steep that a little lag would take it through the ceiling
about: The legs keep over twice the buffer under the ceiling. The ground falls by 1.6 m for each metre.
home: {lat: -47.43, lon: -134.98, height_amsl_m: -17}
vehicle: {speed_mps: 15, battery: {capacity_mah: 9000}, params: {ardupilot: {FENCE_ALT_MAX: 1000}}}
hills: {north: -696.96, east: 855.37, height_m: 172, width_m: 400, length_m: 562, bearing_deg: 228.46}
hills_known: true
mission:
  - {north: -576, east: 673.7, up: 30.8}
  - {north: -587.9, east: 701.2, up: 47.8}
  - {north: -608.3, east: 720.4, up: 77.5}
  - {north: -649, east: 758.8, up: 148}
  - {north: -689.8, east: 797.2, up: 197.3}
  - {north: -751, east: 854.8, up: 198.5}
  - {north: -771.4, east: 874, up: 183.5}
  - {north: -787, east: 896.6, up: 155.4}
  - {north: -802.7, east: 919.2, up: 121.1}
  - {north: -818.3, east: 941.8, up: 85.5}
  - {north: -834, east: 964.4, up: 55}
  - {north: -865, east: 1010, up: 28}
config: {fence.ceiling_agl_m: 74.4}
ends_in_flight: true
cases:
  - title: is held on PX4, which climbs before it moves on
    firmware: px4
    steps:
      - {when: {action: hold/ceiling}, within: 6m}
      - after: 10s
    expect: {highest_agl_m: under 72}
  - title: is flown by Copter, which keeps to each leg's slope
    firmware: ardupilot
    steps: {when: {east_m: over 1000}, within: 6m, throughout: {sent: {any: none}}}
    expect: {highest_agl_m: under 69}
