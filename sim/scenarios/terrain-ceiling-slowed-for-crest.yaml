version: 1
title: A legal mission is slowed where a hold would run out over a slope and through the ceiling, and is finished
about: It crosses a ridge at speed, and turns along it. The ground falls away steeply beyond the turn.
firmware: ardupilot
vehicle: {speed_mps: 10, params: {ardupilot: {FENCE_ALT_MAX: 1000, WPNAV_ACCEL: 400, WPNAV_JERK: 4}}}
hills: {north: -100, height_m: 200, width_m: 600, length_m: 3000, bearing_deg: 90}
hills_known: true
mission: [{up: 75}, {north: -120, up: 75}, {east: 10, up: 75}, {east: 60, up: 75}]
config: {fence.ceiling_agl_m: 88}
expect: {actions: [slow/corner, continue/none], landed_at: home, highest_agl_m: under 83}
