version: 1
title: A speed that the mission sets while we slow it is limited too, and is the one given back
mission: [{north: 30, up: 30}, {north: 130, up: 30, then_mps: 7}, {north: 900, up: 30}]
ends_in_flight: true
steps:
  - {when: {north_m: over 60}, within: 2m, do: {gps_error_m: 4}}
  - {when: {north_m: over 220}, within: 1m, expect: {speed_mps: under 3.6}, do: {gps_error_m: 0}}
  - {after: 25s, expect: {speed_mps: 6.4 to 7.6}}
