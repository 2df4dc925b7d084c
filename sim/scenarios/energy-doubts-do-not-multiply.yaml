version: 1
title: A draggy airframe in a light wind finishes its mission
about: The doubt about the wind and the return factor are not multiplied.
firmware: px4
seed: 4048340745
home: {lat: 38.88, lon: -154.55, height_amsl_m: -16.65}
vehicle:
  speed_mps: 6.11
  high_drag: true
  px4_1_17: true
  battery: {capacity_mah: 1150, charge: 1, cells: 6, resistance: 0.58}
  failsafes: {battery: return, ground_station: return, battery_at: 0.11}
wind: {north: 0.86, east: 2.3}
mission: [{north: 217.53, east: 169.87, up: 30.06}, {north: 212.41, east: 130.17, up: 30.06}, {north: 197.99, east: 87.84, up: 42.81}, {north: 231.07, east: 195.29, up: 42.81}]
fence:
  - polygon: [{north: 281.77, east: 219.58}, {north: -66.09, east: 360.46}, {north: -281.12, east: -170.49}, {north: 66.74, east: -311.37}]
steps:
  - at: 35.26s
    do: [{link: {cut: true}}]
  - at: 40.31s
    do: [{link: {}}]
  - {when: {published: {FW_MARGIN: under 40}}}
checker: true
limit: 18m20s
expect:
  commands: []
  position_gap_s: 5 to 6
  charge: 0.3 to 0.4
  landed_at: home
