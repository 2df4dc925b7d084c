version: 1
title: The sag of a heavy load is not read as a worn pack
about: The sag is measured in an easy climb, and the cruise takes far more power.
firmware: px4
seed: 720397466
home: {lat: 5.04, lon: -89.64, height_amsl_m: 274.55}
vehicle:
  speed_mps: 5.72
  high_drag: true
  battery: {capacity_mah: 1390, charge: 1, cells: 4, resistance: 0.4}
  failsafes: {fence: hold, battery: return, battery_at: 0.23}
wind: {north: 2.85, east: 1.47}
mission: [{north: 96.51, east: 187.15, up: 24.49}, {north: 39.09, east: -107.3, up: 24.49}]
fence:
  - centre: {north: 34.24, east: 24.63}
    radius_m: 189.35
rally: [{north: -85.3, east: -19.93}]
steps:
  - {when: {published: {FW_MARGIN: under 15}}, within: 3m}
checker: true
limit: 16m57s
expect:
  commands: []
  charge: 0.3 to 0.4
  landed_at: home
