version: 1
title: A return goes back round a hill that Copter's own terrain data shows to be too high for its ceiling
firmware: ardupilot
vehicle: {terrain_data: true, params: {ardupilot: {FENCE_ENABLE: 1, FENCE_TYPE: 1, FENCE_ALT_MAX: 60}}}
hills: {north: 200, height_m: 70, width_m: 200}
mission: [{up: 30}, {north: 200, east: 150, up: 30}, {north: 380, up: 30}, {north: 3000, up: 30}]
config: {ground_station.timeout: 5s}
steps: {when: {north_m: over 385}, within: 3m, do: ground_station_lost}
checker: true
expect: {first_action: return/ground_station, landed_at: home, lowest_agl_m: over 15, highest_m: under 56, heard: {did not obey: none}}
