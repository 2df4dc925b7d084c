version: 1
title: A forced landing passes over the strip between a no-land area and the fence
mission: [{north: 1000, up: 40}, {north: 2000, up: 40}, {north: 3000, up: 40}, {north: 4000, up: 40}]
lands_at: {north: 4000}
fence: {in_file: true, box: {south: -200, north: 4200, west: -400, east: 38}}
no_land: [{name: village, box: {south: 1800, north: 2400, west: -60, east: 20}}]
config: {terrain.flat: true}
steps: [{when: {north_m: over 2000}, do: {drain_to: 0.11}}]
expect: {action: land/no_site, no_land_m: over 3, closest_m: over 10}
