version: 1
title: A terrain-following return is not ordered if its first climb would take the buffer under the ceiling
firmware: ardupilot
vehicle: {terrain_data: true, params: {ardupilot: {RTL_ALT_TYPE: 1, RTL_CLIMB_MIN: 600}}}
hills: {north: 250, height_m: 30, width_m: 400}
hills_known: true
mission: [{up: 62}, {north: 250, up: 62}, {north: 250, east: 20, up: 62}, {north: 1000, up: 62}]
config: {fence.ceiling_m: 70, ground_station.timeout: 3s}
steps: {when: {north_m: over 225}, do: ground_station_lost}
expect: {first_action: return/ground_station, landed_at: home, highest_m: under 65}
