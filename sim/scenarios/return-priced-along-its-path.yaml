version: 1
title: Energy is kept for a return that retraces the mission
about: The mission comes back to within 150 m of home, with 1,500 m of it to fly back along.
firmware: px4
vehicle: {battery: {capacity_mah: 2200, resistance: 0.4}, params: {px4: {RTL_TYPE: 4}}}
mission: [{north: 700, up: 15}, {north: 700, east: 150, up: 15}, {east: 150, up: 15}, {north: -900, east: 150, up: 15},
  {north: -900, up: 15}, {north: -600, up: 15}, {north: -300, up: 15}, {north: -100, up: 15}]
steps:
  - {when: {action: return/energy}, within: 10m, expect: {north_m: over 0}}
expect:
  landed_at: home
  commands: [NAV_RETURN_TO_LAUNCH]
