version: 1
title: A take-off just outside ends on the pad
home: {height_amsl_m: 488}
mission: {north: 200, up: 15}
fence: {in_file: true, box: {south: 3, north: 400, west: -200, east: 200}}
expect:
  landed_at: home
  first_action: hold/outside_fence
  heard: {Home is outside the fence: 1}
  closest_m: -4 to -2 # the pad is 3 m outside
