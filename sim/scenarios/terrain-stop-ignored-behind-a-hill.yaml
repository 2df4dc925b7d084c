version: 1
title: An aircraft that ignores the stop before our legs is not sent across a suspected hill by RTL
about: The mission climbs round the foot of the hill, and comes back the same way. PX4 takes a stop as DO_REPOSITION.
firmware: px4
hills: {north: 200, east: 200, height_m: 110, width_m: 320}
mission: [{north: 150, up: 40}, {north: 400, up: 70}, {north: 400, east: 1000, up: 70}, {north: 400, up: 70}, {north: 150, up: 40}]
steps:
  - {when: {east_m: over 250}, do: [ground_station_lost, {ignore_commands: [DO_REPOSITION]}]}
expect: {first_action: return/ground_station, logged: {"hold: had no effect": some}, landed_at: home, lowest_agl_m: over 15}
