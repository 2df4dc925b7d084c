version: 1
title: A mission that is left to finish is still stopped at the fence
mission: [{north: 1000, up: 40}, {north: 2000, up: 40}]
lands_at: {north: 2000}
steps:
  - {when: {north_m: over 1200}, do: ground_station_lost}
  - {after: 15s, expect: {action: return/ground_station, commands: []}, do: {upload_fence: [{keep_out: true, centre: {north: 1700, east: 20}, radius_m: 60}]}}
expect: {closest_m: 8 to 30, landed_at: {north: 2000}}
