version: 1
title: A mission that is coming in to land at home is charged no stop
about: near the energy margin
firmware: px4
seed: 541899113
home: {lat: 18.13, lon: 179.9995, height_amsl_m: 1447.67}
vehicle:
  speed_mps: 11.7
  battery: {capacity_mah: 1110, charge: 0.7, cells: 4, resistance: 0.31}
  failsafes: {fence: hold}
wind: {north: 6.28, east: -3.86}
mission: [{north: 81.24, east: -58.31, up: 25.8}, {north: 61.07, east: -134.27, up: 25.8}]
fence:
  - centre: {east: -55.45}
    radius_m: 129.62
    in_file: true
config:
  fence.ceiling_m: "52.71"
steps:
  - {when: {east_m: under -130}, within: 1m} # the last waypoint
  - {when: {east_m: over -100}, within: 15s, expect: {speed_mps: over 10, published: {FW_MARGIN: 10 to 18}}}
checker: true
limit: 13m6s
expect:
  commands: []
  heard: {"turning back in [12]?[0-9] s": some}
  charge: 0.3 to 0.45
  landed_at: home
