version: 1
title: An aircraft that runs ahead of a legal descent is held under a ceiling above ground
about: Every leg keeps well under the ceiling, but the aircraft speeds up at a waypoint and gets ahead of its slope.
firmware: px4
vehicle: {speed_mps: 13}
hills: {north: 227, height_m: 164, width_m: 400, length_m: 3000, bearing_deg: 90}
hills_known: true
mission:
  - {north: 42, up: 35}
  - {north: 180, up: 185}
  - {north: 246, up: 192}
  - {north: 273.2, up: 188.4}
  - {north: 300.5, up: 171.4}
  - {north: 327.7, up: 143.2}
  - {north: 355, up: 109.1}
  - {north: 382.3, up: 75.1}
  - {north: 409.6, up: 47.4}
  - {north: 436.8, up: 31}
lands_at: {north: 480}
config: {fence.ceiling_agl_m: 84.3}
steps:
  - {when: {action: hold/ceiling}, within: 5m}
  - after: 10s
ends_in_flight: true
expect: {highest_agl_m: under 81.8}
