version: 1
title: No way passes under the height that a site on an unknown hill states
hills: {north: 400, east: 200, height_m: 90, width_m: 240}
mission: {north: 900, up: 30}
steps: {when: {north_m: over 420}, within: 3m, do: ground_station_lost}
checker: true
expect: {first_action: return/ground_station, state: landed, lowest_agl_m: over 10}
cases:
  - title: a base
    landing_zones: [{name: hut, north: 400, east: 200, base: true}, {name: depot, north: 400, east: 360, base: true}]
  - title: a rally point
    rally: {north: 400, east: 200, up: 105}
    landing_zones: [{name: depot, north: 400, east: 360, base: true}]
  - title: or goes round, if that is above the ceiling
    hills: {north: 200, east: 130, height_m: 80, width_m: 160}
    landing_zones: [{name: hut, north: 200, east: 130, base: true}]
    config: {fence.ceiling_m: 70}
    steps:
      when: {north_m: over 600}
      within: 3m
      do: [{upload_fence: [{keep_out: true, box: {south: 350, north: 450, west: -600, east: 230}}]}, ground_station_lost]
    expect: {landed_at: home}
  - title: or goes back as it came, if home is at the hill's foot
    hills: {north: 160, height_m: 110, width_m: 200}
    mission: [{east: 300, up: 30}, {north: 400, east: 300, up: 30}, {north: 400, up: 30}, {north: 1500, up: 30}]
    landing_zones: [{name: hut, north: 160, base: true}]
    config: {fence.ceiling_m: 50}
    steps: {when: {north_m: over 600}, within: 4m, do: {drain_to: 0.27}}
    checker: false
    expect: {first_action: return/energy, landed_at: home}
