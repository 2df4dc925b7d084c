version: 1
title: Copter's own terrain data shows a hill on the way to the rally point that its RTL chooses
firmware: ardupilot
vehicle: {terrain_data: true, params: {ardupilot: {RALLY_INCL_HOME: 0, RALLY_LIMIT_KM: 0}}}
hills: {north: 300, east: 200, height_m: 60, width_m: 200}
mission: [{up: 30}, {north: 3000, up: 30}]
rally: {north: 100, east: 400, up: 30}
config: {ground_station.timeout: 5s}
steps: {when: {north_m: over 440}, within: 3m, do: ground_station_lost}
expect: {first_action: return/ground_station, lowest_agl_m: over 10}
