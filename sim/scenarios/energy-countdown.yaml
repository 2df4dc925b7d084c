version: 1
title: The pilot is told when we will turn back
home: {height_amsl_m: 2500}
mission: {north: 20000, up: 30}
fence: {box: {south: -200, north: 30000, west: -200, east: 200}}
steps:
  - {when: {action: return/energy}, within: 10m}
ends_in_flight: true
expect:
  alerts: {matching: ^Energy, ago_s: [48 to 72, 8 to 32, 0 to 12]}
  published: {FW_TURN_S: 30 to 50, FW_FENCE_M: 198 to 202, FW_MARGIN: over 40}
  published_ago: 40s
