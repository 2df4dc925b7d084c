version: 1
title: A legal mission that brakes later than a hold could stop it is slowed for the corner, and finished
home: {height_amsl_m: 488}
firmware: ardupilot
mission: [{north: 200, east: 0, up: 15}, {north: 200, east: 300, up: 15}]
fence: {box: {south: -100, north: 215, west: -100, east: 400}}
expect:
  landed_at: home
  actions: [slow/corner, continue/none]
  closest_m: 13 to 16
cases:
  - {title: a brisk mission, vehicle: {speed_mps: 10, params: {ardupilot: {WPNAV_ACCEL: 400, WPNAV_JERK: 4}}}}
  - {title: a soft hold, vehicle: {speed_mps: 10, params: {ardupilot: {PSC_JERK_XY: 2}}}}
