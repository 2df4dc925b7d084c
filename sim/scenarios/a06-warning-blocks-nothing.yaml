version: 1
title: A failsafe that only warns blocks nothing
home: {height_amsl_m: 0}
vehicle: {params: {px4: {BAT_LOW_THR: 0.99}, ardupilot: {BATT_LOW_MAH: 4990}}}
mission: {north: 3000, up: 30}
fence:
  - {box: {south: -200, north: 4000, west: -200, east: 200}}
  - {keep_out: true, box: {south: 600, north: 1100, west: -500, east: 500}}
expect:
  landed_at: home
  first_action: hold/fence
  closest_m: over 10
