version: 1
title: A restart between legs still gets home
home: {height_amsl_m: 0}
fence: {keep_out: true, box: {south: 150, north: 250, west: -80, east: 150}}
mission: [{east: 200, up: 15}, {north: 400, east: 200, up: 15}, {north: 400, up: 15}, {north: 3000, up: 15}]
steps:
  - {when: {from_home_m: over 500}, do: {drain_to: 0.2}}
  - {when: {action: return/energy}, within: 5m}
  - {after: 12s, do: restart_supervisor, expect: {repositions: some, north_m: over 250}}
expect:
  landed_at: home
  closest_m: over 10
