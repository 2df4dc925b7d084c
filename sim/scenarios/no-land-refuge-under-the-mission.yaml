version: 1
title: The way out of a no-land area does not pass under a leg on which the mission climbs a steep hill
firmware: ardupilot
vehicle: {speed_mps: 8, terrain_data: true, battery: {capacity_mah: 3000}}
hills: [{north: 700, east: 105, height_m: 110, width_m: 180, length_m: 600, bearing_deg: 0}, {north: 250, height_m: 15, width_m: 300}]
mission: [{north: 1200, up: 45}, {north: 1200, east: 90, up: 140}, {north: 300, east: 90, up: 140}]
no_land: {name: town, box: {south: 500, north: 900, west: -600, east: 45}}
checker: true
steps: {when: {north_m: over 690}, do: {drain_to: 0.15}}
expect: {heard: {MAYDAY: some}, lowest_agl_m: over 10}
