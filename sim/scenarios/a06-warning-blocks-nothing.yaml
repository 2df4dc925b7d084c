version: 1
title: A failsafe that only warns blocks nothing
home: {height_amsl_m: 0}
vehicle: {params: {px4: {BAT_LOW_THR: 0.99}, ardupilot: {BATT_LOW_MAH: 4990}}}
mission: {north: 3000, up: 30}
fence: {box: {south: -200, north: 600, west: -200, east: 200}}
expect:
  landed_at: home
  first_action: hold/fence
  closest_m: over 0
