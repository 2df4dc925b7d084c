version: 1
title: After a restart in flight the fence is guarded again
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
fence: {in_file: true, box: {south: -200, north: 250, west: -200, east: 200}}
steps:
  - {when: {from_home_m: over 30}, do: kill_supervisor}
  - {after: 2s, do: restart_supervisor}
  - {when: {action: hold/fence}, within: 1m}
  - {after: 10s}
ends_in_flight: true
expect:
  logged: {after a restart: some}
  closest_m: over 10
  speed_mps: under 1
