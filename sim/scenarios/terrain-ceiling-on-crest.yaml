version: 1
title: An aircraft on a crest above the ceiling is not sent down into it
hills: {north: 350, height_m: 120, width_m: 500, length_m: 3000, bearing_deg: 90}
mission: [{north: 60, up: 45}, {north: 290, up: 155}, {north: 410, up: 155}, {north: 660, up: 40}, {north: 660, east: 900, up: 40}]
config: {fence.ceiling_m: 100, inhibit_channel: 8}
steps:
  - {do: {rc: {8: 2000}}}
  - {when: {north_m: over 330}, do: {rc: {8: 1000}}}
  - {after: 25s, expect: {action: hold/ceiling, height_m: over 140}}
expect: {landed_at: home, lowest_agl_m: over 18}
cases:
  - {title: with no terrain file}
  - {title: with one, hills_known: true}
  - title: with one, braking beyond all that it has flown
    hills_known: true
    steps:
      - {do: {rc: {8: 2000}}}
      - {when: {north_m: over 315}, do: {rc: {8: 1000}}}
      - {after: 25s, expect: {action: hold/ceiling, height_m: over 140}}
