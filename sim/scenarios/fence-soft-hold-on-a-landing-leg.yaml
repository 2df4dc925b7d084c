version: 1
title: A mission that is braking for its landing is not given a hold that would run on through the fence
firmware: ardupilot
vehicle: {speed_mps: 8.6, params: {ardupilot: {PSC_JERK_XY: 1, WPNAV_ACCEL: 438}}}
wind: {north: 5.3, east: -5.8}
mission: [{north: 150, east: 200, up: 25}, {north: 249, east: 237, up: 22}]
lands_at: {north: 249, east: 237}
fence: {box: {south: -200, north: 264, west: -200, east: 400}}
expect: {landed_at: {north: 249, east: 237}, closest_m: over 10, actions: []}
