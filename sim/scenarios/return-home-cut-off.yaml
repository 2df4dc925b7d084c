version: 1
title: With home cut off another site is used, and none inside a zone
sources:
  - https://github.com/PX4/PX4-Autopilot/issues/22282
home: {height_amsl_m: 2500}
mission: {north: 3000, up: 30}
fence: {box: {south: -200, north: 4000, west: -200, east: 200}}
landing_zones: [{name: meadow, north: 700, east: 100}, {name: yard, north: 250}]
steps:
  - when: {from_home_m: over 500}
    do:
      upload_fence:
        - {box: {south: -200, north: 4000, west: -200, east: 200}}
        - {keep_out: true, box: {south: 200, north: 300, west: -500, east: 500}}
  - {after: 15s, do: ground_station_lost}
expect:
  landed_at: {north: 700, east: 100}
  logged: {"not used: yard": some, No legal route home: some}
  closest_m: over 10
