version: 1
title: A landing is never interrupted
home: {height_amsl_m: 488}
mission: {north: 800, up: 30}
steps:
  - {when: {from_home_m: over 60}, do: select_land}
  - {after: 2s, do: ground_station_lost}
  - {when: {action: return/ground_station}, within: 15s}
expect:
  commands: []
