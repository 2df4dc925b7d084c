version: 1
title: A high site beside the flight costs no climb
about: The flight has shown that no such hill is there.
mission: {north: 900, up: 30}
steps: {when: {north_m: over 400}, within: 3m, do: ground_station_lost}
expect: {first_action: return/ground_station, landed_at: home, highest_agl_m: under 45}
cases:
  - title: on the way to a base
    rally: {north: 600, east: 20, up: 100}
    landing_zones: [{name: depot, north: 700, base: true}]
    expect: {landed_at: {north: 700}}
  - title: on the way home, under a keep-out's floor
    rally: {north: -30, east: 30, up: 60}
    fence: {keep_out: true, in_file: true, floor_m: 50, ceiling_m: 500, box: {south: -3000, north: 3000, west: -3000, east: 3000}}
  - title: with a failing pack
    firmware: px4
    rally: {north: -60, east: 60, up: 120}
    steps: {when: {north_m: over 500}, within: 3m, do: [pack_resistance: 7.5, drain_to: 0.6]}
    expect: {first_action: divert/battery_fault}
  - title: with too little energy to allow for a hill
    firmware: px4
    mission: [{east: 500, up: 30}, {north: 900, east: 500, up: 30}, {north: 900, up: 30}]
    rally: {north: 200, east: 90, up: 110}
    steps: {when: {north_m: over 800}, within: 4m, do: {drain_to: 0.21}}
    expect: {first_action: return/energy}
  - title: on the way to a landing zone beside it, under a ceiling
    firmware: px4
    mission: {north: 3000, up: 30}
    landing_zones: [{name: meadow, north: 2000, east: 400}]
    rally: {north: 2000, east: 450, up: 100}
    config: {fence.ceiling_m: 60}
    steps: {when: {north_m: over 1950}, within: 5m, do: {drain_to: 0.15}}
    expect: {first_action: return/energy, landed_at: {north: 2000, east: 400}}
