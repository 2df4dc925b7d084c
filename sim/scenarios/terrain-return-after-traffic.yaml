version: 1
title: The leg that follows traffic avoidance is stopped if it leads into a hill that the mission climbs over
about: Nobody chose this leg, and there is no terrain file.
firmware: ardupilot
hills: {north: 200, height_m: 70, width_m: 200}
mission: [{north: 100, up: 30}, {north: 160, up: 90}, {north: 240, up: 90}, {north: 300, up: 30}, {north: 900, up: 30}]
steps: {when: {north_m: over 420}, within: 3m, do: {traffic: 4s}}
expect: {landed_at: home, lowest_agl_m: over 10}
cases:
  - title: an RTL
    vehicle: {params: {ardupilot: {AVD_ENABLE: 1, AVD_F_ACTION: 4, AVD_F_RCVRY: 2}}}
    expect: {first_action: return/illegal_return}
  - title: a mission that begins again
    vehicle: {params: {ardupilot: {AVD_ENABLE: 1, AVD_F_ACTION: 4, AVD_F_RCVRY: 1, MIS_RESTART: 1}}}
    expect: {first_action: hold/terrain}
  - title: but not one that goes on from beside its leg
    vehicle: {params: {ardupilot: {AVD_ENABLE: 1, AVD_F_ACTION: 3, AVD_F_RCVRY: 1}}}
    hills: {north: -600, height_m: 5, width_m: 100}
    mission: [{up: 80}, {north: 400, up: 80}, {north: 400, up: 30}, {north: 20, up: 30}]
    steps:
      - {when: {north_m: over 395}, within: 3m}
      - {when: {north_m: under 370}, within: 2m, do: {traffic: 10s}}
    expect: {actions: []}
