version: 1
title: Copter's own terrain data shows that its return would follow a hill through the ceiling
firmware: ardupilot
vehicle: {terrain_data: true, params: {ardupilot: {RTL_ALT_TYPE: 1, FENCE_ALT_MAX: 1000}}}
hills: {north: 350, height_m: 60, width_m: 400, length_m: 3000, bearing_deg: 90}
mission: [{up: 90}, {north: 800, up: 90}]
config: {fence.ceiling_m: 120}
expect: {first_action: return/illegal_return, landed_at: home, highest_m: under 115, lowest_agl_m: over 14}
