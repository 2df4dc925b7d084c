version: 1
title: Rising ground
hills: {north: 350, height_m: 120, width_m: 500, length_m: 3000, bearing_deg: 90}
hills_known: true
cases:
  - title: A level mission is stopped before it
    mission: {north: 900, up: 50}
    expect: {first_action: hold/terrain, landed_at: home, lowest_agl_m: over 12}
  - title: So is a program's steady course
    mission: [{up: 50}, {north: -900, up: 50}]
    steps: {when: {north_m: under -20}, do: {stream_setpoints: {north: 8}}}
    expect: {first_action: hold/terrain, lowest_agl_m: over 12}
  - title: Low flight that was planned up the slope is left alone
    mission: [{up: 18}, {north: 100, up: 18}, {north: 150, up: 30}, {north: 200, up: 60}, {north: 250, up: 98}, {north: 300, up: 128}, {north: 100, up: 130}]
    expect: {actions: [], landed_at: home, lowest_agl_m: under 19}
