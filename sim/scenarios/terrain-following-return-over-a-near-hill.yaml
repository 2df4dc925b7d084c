version: 1
title: Copter's terrain data is asked for a hill close by, which its return would follow through the ceiling
firmware: ardupilot
vehicle: {terrain_data: true, params: {ardupilot: {RTL_ALT_TYPE: 1, FENCE_ALT_MAX: 1000}}}
hills: {north: 75, height_m: 50, width_m: 140, length_m: 600, bearing_deg: 90}
mission: [{up: 80}, {north: 140, up: 80}]
config: {fence.ceiling_m: 100}
expect: {first_action: return/illegal_return, landed_at: home, highest_m: under 95}
