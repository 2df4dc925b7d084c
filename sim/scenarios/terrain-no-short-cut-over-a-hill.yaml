version: 1
title: An emergency is no reason to cut across an unseen hill
about: The mission turns sharply behind the hill. The straight way home is far shorter, and crosses the summit.
hills: {east: 130, height_m: 80, width_m: 170}
mission: [{north: 220, up: 30}, {east: 330, up: 30}, {north: -60, east: 420, up: 30}, {north: -60, east: 3000, up: 60}]
expect: {lowest_agl_m: over 15}
cases:
  - title: a failing battery diverts round it
    steps: {when: {east_m: over 290}, do: [pack_resistance: 7.5, drain_to: 0.45]}
    expect: {first_action: divert/battery_fault, landed_at: home}
  - title: with energy for the straight way only, the aircraft lands
    steps: {when: {east_m: over 290}, do: {drain_to: 0.1}}
    expect: {action: land/no_site, from_home_m: over 200}
