version: 1
title: A failing pack is not made to climb
firmware: px4
hills_known: true
checker: true
cases:
  - title: back up to a home on a hilltop
    hills: {height_m: 140, width_m: 700}
    mission: [{north: 5, up: 30}, {north: 100, up: 5}, {north: 350, up: -110}, {north: 950, up: -110}]
    lands_at: {north: 950, up: -140}
    steps: {when: {north_m: over 250}, within: 3m, do: [pack_resistance: 7.5, drain_to: 0.6]}
    expect: {first_action: divert/battery_fault, landed_at: {north: 950}}
  - title: away from a stop that it has just left
    hills: {north: 420, east: -235, height_m: 48, width_m: 165}
    mission: [{north: 200, east: -90, up: 20}, {north: 398, east: -178, up: 54, land: true}, {north: 370, east: -375, up: 48}, {north: 345, east: -575, up: 20}]
    lands_at: {north: 345, east: -575}
    steps: {when: {north_m: over 385}, within: 3m, do: [pack_resistance: 7.5, drain_to: 0.6]}
    expect: {landed_at: {north: 398, east: -178}, charge: over 0.4}
