version: 1
title: An energy return from behind a ridge has the climb paid for
hills: {north: 350, height_m: 120, width_m: 500, length_m: 3000, bearing_deg: 90}
mission: [{north: 60, up: 45}, {north: 290, up: 155}, {north: 410, up: 155}, {north: 660, up: 40}, {north: 660, east: 2500, up: 40}]
steps:
  - {when: {east_m: over 20}, expect: {height_m: under 50}, do: {drain_to: 0.5}}
expect: {first_action: return/energy, landed_at: home, lowest_agl_m: over 18, charge: over 0.03}
cases:
  - {title: with no terrain file}
  - {title: with one, hills_known: true}
