version: 1
title: A ceiling of 120 m above the ground
hills: {north: 350, height_m: 120, width_m: 500, length_m: 3000, bearing_deg: 90}
hills_known: true
config: {fence.ceiling_agl_m: 120}
cases:
  - title: A legal survey up the hill is silent
    mission: [{up: 80}, {north: 150, up: 90}, {north: 330, up: 200}, {north: 330, east: 100, up: 200}, {north: 150, east: 100, up: 90}, {north: 20, up: 80}]
    expect: {actions: [], landed_at: home, highest_m: over 195, highest_agl_m: under 120}
  - title: A level leg off the crest is stopped
    mission: [{up: 80}, {north: 150, up: 90}, {north: 330, up: 200}, {north: 900, up: 200}]
    expect: {first_action: hold/ceiling, landed_at: home, lowest_agl_m: over 18, highest_agl_m: under 120}
