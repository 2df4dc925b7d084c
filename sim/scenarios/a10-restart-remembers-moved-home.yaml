version: 1
title: After a restart a return goes to where home was moved, although that has not been reported again
mission: {north: 1500, up: 30}
fence: {keep_out: true, in_file: true, centre: {north: 300, east: 120}, radius_m: 50}
config: {ground_station.timeout: 4s, terrain.flat: true}
checker: true
steps:
  - {when: {north_m: over 200}, do: {move_home: {east: 250}}}
  - {after: 25s, do: kill_supervisor}
  - {after: 2s, do: [{link: {drop: [HOME_POSITION]}}, restart_supervisor]}
  - {after: 10s, do: ground_station_lost}
expect: {landed_at: {east: 250}, closest_m: over 10, heard: {Home has moved: 1}}
