version: 1
title: Copter's own terrain data lifts a return over a hill that the mission flew round
firmware: ardupilot
vehicle: {terrain_data: true}
hills: {north: 300, height_m: 60, width_m: 260}
mission: [{up: 30}, {north: 300, east: 200, up: 30}, {north: 600, up: 30}, {north: 3000, up: 30}]
config: {ground_station.timeout: 5s}
steps: {when: {north_m: over 680}, within: 3m, do: ground_station_lost}
expect: {first_action: return/ground_station, landed_at: home, lowest_agl_m: over 10}
