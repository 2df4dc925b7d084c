version: 1
title: A lost-link return is taken round a keep-out, though it began while we were down
vehicle: {failsafes: {ground_station: return}}
mission: [{east: 120, up: 15}, {north: 400, east: 120, up: 15}, {north: 400, up: 15}, {north: 1500, up: 15}]
fence: {keep_out: true, in_file: true, box: {south: 80, north: 130, west: -60, east: 70}}
steps:
  - {when: {north_m: over 450}, do: ground_station_lost}
  - {after: 3s, do: kill_supervisor}
  - {when: {state: failsafe}, within: 20s, do: restart_supervisor}
expect: {landed_at: home, closest_m: over 10, repositions: some}
