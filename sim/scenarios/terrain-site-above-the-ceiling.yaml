version: 1
title: A site that stands above the ceiling, on a hill that no model shows, is not flown to
about: Under the ceiling, the way to it would meet the hill.
vehicle: {speed_mps: 10}
hills: {north: 400, east: 200, height_m: 90, width_m: 240}
mission: {north: 900, up: 30}
config: {fence.ceiling_m: 70}
steps:
  - {when: {north_m: over 420}, within: 3m, do: ground_station_lost}
expect: {first_action: return/ground_station, landed_at: home, lowest_agl_m: over 20}
cases:
  - title: a rally point
    rally: {north: 400, east: 200, up: 105}
    expect: {heard: {"Site may be too high to use: rally 1": 1}}
  - title: a second base with no room under the ceiling
    hills: {north: 400, east: 200, height_m: 62, width_m: 240}
    landing_zones: [{name: hut, north: 400, east: 200, base: true}]
    expect: {heard: {"Site may be too high to use: hut": 1}}
  - title: or on a field said to be flat
    hills: {north: 400, east: 200, height_m: 62, width_m: 240}
    landing_zones: [{name: roof, north: 400, east: 200, base: true}]
    config: {terrain.flat: true}
    expect: {heard: {"Site may be too high to use: roof": 1}}
  - title: or a little above it, and as little above its ground
    hills: {north: 400, east: 200, height_m: 66, width_m: 240}
    rally: {north: 400, east: 200, up: 74}
