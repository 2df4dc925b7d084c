version: 1
title: An RTL after traffic is stopped if it would meet the flank of a hill that the mission climbs
firmware: ardupilot
vehicle: {params: {ardupilot: {AVD_ENABLE: 1, AVD_F_ACTION: 3, AVD_F_RCVRY: 2, FENCE_ALT_MAX: 1000}}}
hills: {north: 300, east: 10, height_m: 150, width_m: 300}
mission: [{north: 100, east: 70, up: 35}, {north: 200, east: 70, up: 110}, {north: 300, east: 70, up: 160}, {north: 400, east: 70, up: 110}, {north: 500, east: 70, up: 35}, {north: 600, up: 35}, {north: 800, up: 35}]
lands_at: {north: 900}
steps:
  - {when: {north_m: over 700}, within: 5m, do: {traffic: 3s}}
  - {when: {action: return/illegal_return}, within: 1m}
expect: {state: landed, lowest_agl_m: over 10}
