version: 1
title: A high rally point beside the flight costs no climb to its altitude
about: The mission has shown that no such hill is there.
mission: {north: 900, up: 30}
rally: {north: 600, east: 20, up: 100}
landing_zones: [{name: depot, north: 700, base: true}]
steps: {when: {north_m: over 400}, within: 3m, do: ground_station_lost}
expect: {first_action: return/ground_station, landed_at: {north: 700}, highest_agl_m: under 45}
