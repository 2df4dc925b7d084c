version: 1
title: A no-land area that can be crossed only while a tailwind holds is not entered
firmware: ardupilot
vehicle: {high_drag: true, speed_mps: 15}
wind: {north: 8}
mission: {north: 3000, up: 40}
lands_at: {north: 3000}
no_land: {box: {south: 2000, north: 2940, west: -900, east: 900}}
steps:
  - {when: {north_m: over 1600}, within: 5m, do: {drain_to: 0.165}}
  - {after: 45s, do: {wind: {north: 2}}}
expect: {action: land/no_site, no_land_m: over 0, north_m: under 2000}
