version: 1
title: A mission that comes down the far side of an unknown hill is left to finish
hills: {north: 600, height_m: 120, width_m: 500, length_m: 3000, bearing_deg: 90}
mission: [{north: 250, up: 40}, {north: 520, up: 155}, {north: 680, up: 155}, {north: 900, up: 35}, {north: 1200, up: 35}]
lands_at: {north: 1200}
config: {ground_station.timeout: 5s}
steps: [{when: {north_m: over 760}, within: 5m, do: ground_station_lost}]
expect: {first_action: return/ground_station, commands: [], landed_at: {north: 1200}}
