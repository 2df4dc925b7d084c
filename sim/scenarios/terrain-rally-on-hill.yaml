version: 1
title: A diversion to a rally point on a hill flies no lower than that point
hills: {north: 900, east: 330, height_m: 90, width_m: 500}
mission: {north: 3000, up: 40}
rally: {north: 900, east: 330, up: 130}
steps:
  - {when: {from_home_m: over 850}, do: [pack_resistance: 7.5, drain_to: 0.45]}
expect: {first_action: divert/battery_fault, landed_at: {north: 900, east: 330}, lowest_agl_m: over 18}
cases:
  - {title: with no terrain file}
  - {title: with one, hills_known: true}
