version: 1
title: A pilot who overrules a hold at the fence is still stopped before a hill
firmware: ardupilot
vehicle: {speed_mps: 6}
hills: {north: 200, east: -110, height_m: 140, width_m: 200, length_m: 200}
hills_known: true
mission: [{up: 55}, {north: 600, up: 55}]
fence: {in_file: true, box: {south: -200, north: 220, west: -600, east: 200}}
checker: true
steps:
  - when: {action: hold/fence}
  - after: 8s
    do: {orbit: {centre: {north: 190, east: -400}, radius_m: 60, speed_mps: 6}}
  - when: {action: hold/terrain}
    within: 10s
expect: {lowest_agl_m: over 15}
