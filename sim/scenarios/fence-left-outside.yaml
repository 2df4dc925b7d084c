version: 1
title: An aircraft left outside by an edit is brought back in
home: {height_amsl_m: 488}
mission: {north: 3000, up: 30}
fence: {box: {south: -200, north: 4000, west: -200, east: 200}}
steps:
  - {when: {from_home_m: over 400}, do: {upload_fence: {box: {south: -200, north: 300, west: -200, east: 200}}}}
  - {when: {north_m: under 292}, within: 1m, expect: {east_m: -3 to 3}}
expect:
  landed_at: home
  logged: {LAND for far_outside: none}
