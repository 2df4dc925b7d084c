version: 1
title: A speed-up that cannot show on a steep leg is not called disobeyed
mission: [{north: 100, up: 15}, {north: 140, up: 110}, {north: 900, up: 110}]
steps:
  - {when: {height_m: over 14}, do: {gps_error_m: 4}}
  - {when: {action: slow/position_degraded}, within: 20s}
  - {when: {height_m: over 25}, do: {gps_error_m: 0.5}}
  - {when: {speed_mps: over 4.5}, within: 2m}
ends_in_flight: true
expect: {heard: {did not obey: none}}
