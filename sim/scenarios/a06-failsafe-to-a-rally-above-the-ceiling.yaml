version: 1
title: A failsafe that climbs through the ceiling to a rally point on a hill is left to finish
about: No way of ours to that place is known to be safe.
firmware: px4
vehicle: {failsafes: {ground_station: return}}
hills: {north: 400, east: 200, height_m: 90, width_m: 240}
rally: {north: 400, east: 200, up: 105}
mission: {north: 900, up: 30}
config: {fence.ceiling_m: 70}
steps: {when: {north_m: over 420}, within: 3m, do: ground_station_lost}
expect: {commands: [], landed_at: {north: 400, east: 200}}
