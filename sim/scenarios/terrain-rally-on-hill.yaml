version: 1
title: A rally point on a hill
hills: {north: 2500, east: 330, height_m: 90, width_m: 500}
mission: {north: 5000, up: 40}
rally: {north: 2500, east: 330, up: 130}
steps: {when: {from_home_m: over 2450}, within: 6m, do: {drain_to: 0.26}}
expect: {landed_at: {north: 2500, east: 330}, lowest_agl_m: over 17}
cases:
  - {title: is flown to no lower than it is stored}
  - {title: or over the modelled ground, hills_known: true}
  - title: is passed over by a failing pack that can reach home without a climb
    hills: {north: 900, east: 330, height_m: 90, width_m: 500}
    hills_known: true
    rally: {north: 900, east: 330, up: 130}
    steps: {when: {from_home_m: over 850}, do: [pack_resistance: 7.5, drain_to: 0.6]}
    expect: {first_action: divert/battery_fault, landed_at: home}
