version: 1
title: A silent ground station brings the aircraft home
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
steps:
  - {when: {from_home_m: over 40}, do: ground_station_lost}
  - {after: 8s, throughout: {actions: []}}
  - {when: {action: return/ground_station}, within: 5s}
expect:
  landed_at: home
  actions: [return/ground_station, continue/none]
