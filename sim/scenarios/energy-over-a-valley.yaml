version: 1
title: Over a valley the aircraft makes for higher ground, if the descent would take more than is left
about: Both autopilots come down at their landing speed all the way below home's level.
checker: true
hills: [{north: 600, height_m: -140, width_m: 700}]
hills_known: true
mission: [{north: 1200, up: 30}]
cases:
  - title: on its rim, with no site in reach
    steps: [{when: {north_m: over 700}, do: {drain_to: 0.11}}]
    expect: {action: land/energy_spent, north_m: over 800}
  - title: at home, if that is in reach
    steps: [{when: {north_m: over 560}, do: {drain_to: 0.16}}]
    expect: {north_m: under 5}
