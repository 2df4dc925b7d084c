version: 1
title: No leg begins while the aircraft is still flying back to its hold
about: A gale carries it off as it stops, and it is on its way back when the 12 s allowed for settling run out.
firmware: px4
vehicle: {high_drag: true}
fence: {keep_out: true, box: {south: 150, north: 250, west: -80, east: 150}}
mission: [{east: 200, up: 15}, {north: 400, east: 200, up: 15}, {north: 400, up: 15}, {north: 3000, up: 15}]
steps:
  - {when: {from_home_m: over 500}, do: ground_station_lost}
  - {when: {action: return/ground_station}, within: 15s, do: {wind: {east: 20}}}
  - {after: 9s, do: {wind: {}}}
  - {after: 4s, expect: {east_m: over 10, speed_mps: over 2, repositions: none}}
  - {when: {repositions: some}, within: 30s, expect: {east_m: -3 to 3, speed_mps: under 2}}
checker: true
expect: {closest_m: over 10, landed_at: home}
