version: 1
title: Streams are asked for again when they slow
home: {height_amsl_m: 2500}
mission: {north: 800, up: 15}
fence:
  - {box: {south: -200, north: 4000, west: -200, east: 200}}
  - {keep_out: true, box: {south: 200, north: 700, west: -500, east: 500}}
steps:
  - {after: 2m, do: [launch, forget_streams]}
expect:
  landed_at: home
  closest_m: over 0
