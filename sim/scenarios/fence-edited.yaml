version: 1
title: A fence edited in flight is noticed
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
fence: {box: {south: -200, north: 4000, west: -200, east: 200}}
steps:
  - {when: {from_home_m: over 50}, do: {upload_fence: {box: {south: -200, north: 200, west: -200, east: 200}}}}
expect:
  landed_at: home
  closest_m: over 0
