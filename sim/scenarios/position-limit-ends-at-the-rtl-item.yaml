version: 1
title: Copter's own RTL item ends our speed limit
firmware: ardupilot
mission: {north: 400, up: 30}
steps:
  - {when: {north_m: over 250}, within: 2m, do: {gps_error_m: 4}}
  - {when: {north_m: over 350}, within: 1m, expect: {speed_mps: under 4}}
  - {when: {north_m: under 250}, within: 2m, expect: {speed_mps: over 8}}
expect: {first_action: slow/position_degraded, landed_at: home}
