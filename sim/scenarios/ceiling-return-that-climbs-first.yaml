version: 1
title: Over hills, an RTL that would first climb through the ceiling is not ordered
firmware: ardupilot
vehicle: {params: {ardupilot: {RTL_ALT_TYPE: 1, RTL_CLIMB_MIN: 1500}}}
hills: {north: 500, east: 300, height_m: 40, width_m: 200}
mission: {north: 800, up: 52}
config: {fence.ceiling_m: 60}
steps:
  - {when: {from_home_m: over 150}, do: ground_station_lost}
  - {when: {action: return/ground_station}, within: 20s}
expect: {landed_at: home, highest_agl_m: under 56}
