version: 1
title: No short leg of ours heads into a site that is stated to be on a hill
expect: {state: landed, lowest_agl_m: over 5}
cases:
  - title: the way back inside the fence
    hills: {north: 640, east: 100, height_m: 70, width_m: 160}
    landing_zones: [{name: hut, north: 640, east: 100, base: true}]
    mission: {north: 1200, up: 30}
    steps:
      when: {north_m: over 580}
      within: 3m
      do: {upload_fence: [{keep_out: true, box: {south: -100, north: 1400, west: -400, east: 70}}]}
    expect: {first_action: hold/outside_fence}
  - title: the way out of a no-land area
    firmware: px4
    hills: {north: 715, east: 90, height_m: 80, width_m: 160}
    landing_zones: [{name: hut, north: 715, east: 90, base: true}]
    mission: {north: 3000, up: 30}
    no_land: {box: {south: 100, north: 2500, west: -600, east: 60}}
    config: {fence.ceiling_m: 60}
    steps: {when: {north_m: over 680}, within: 3m, do: {drain_to: 0.1}}
    expect: {action: land/no_site}
