version: 1
title: With no legal site a return becomes a landing
home: {height_amsl_m: 0}
mission: {north: 3000, up: 30}
fence: {box: {south: -200, north: 4000, west: -200, east: 200}}
steps:
  - when: {from_home_m: over 500}
    do:
      upload_fence:
        - {box: {south: -200, north: 4000, west: -200, east: 200}}
        - {keep_out: true, box: {south: 200, north: 300, west: -500, east: 500}}
  - {do: ground_station_lost}
  - {when: {action: land/no_site}, within: 1m}
expect:
  north_m: over 500
  closest_m: over 10
