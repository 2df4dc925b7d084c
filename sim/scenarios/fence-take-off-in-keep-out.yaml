version: 1
title: A take-off in a keep-out ends on the pad
home: {height_amsl_m: 0}
vehicle: {params: {ardupilot: {FENCE_ENABLE: 0}}} # or it would not arm
mission: {north: 3000, up: 30}
fence: {keep_out: true, box: {south: -60, north: 60, west: -60, east: 60}}
expect:
  landed_at: home
  first_action: hold/outside_fence
  heard: {Home is outside the fence: 1}
  closest_m: -60.5 to -59 # the pad is 60 m inside the keep-out
