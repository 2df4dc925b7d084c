version: 1
title: A failsafe return that has followed the ground down is not charged for climbing back
firmware: ardupilot
vehicle: {terrain_data: true, failsafes: {battery: return, battery_at: 0.25}, params: {ardupilot: {RTL_ALT_TYPE: 1, FENCE_ALT_MAX: 1000}}}
hills: {north: 200, height_m: 90, width_m: 380}
mission: [{up: 30}, {north: 60, up: 70}, {north: 200, up: 120}, {north: 3000, up: 120}]
steps:
  - {when: {north_m: over 185}, within: 3m, do: {drain_to: 0.17}}
  - {when: {state: failsafe}, within: 30s}
expect: {commands: [], landed_at: home}
