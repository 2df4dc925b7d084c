version: 1
title: An aircraft far outside the fence comes back over the ground that it has flown over
about: It left at a slant, and a hill lies between it and the nearest part of the fence.
hills: {north: 190, east: 300, height_m: 70, width_m: 130}
mission: [{up: 30}, {north: 100, up: 30}]
fence: {in_file: true, box: {south: -200, north: 120, west: -200, east: 600}}
steps:
  - {when: {north_m: over 50}, do: {fly_sticks: {north: 5.6, east: 8}}}
  - {when: {east_m: over 290}, do: select_mission}
  - {when: {action: hold/outside_fence}, within: 5s}
expect: {landed_at: home, lowest_agl_m: over 20}
