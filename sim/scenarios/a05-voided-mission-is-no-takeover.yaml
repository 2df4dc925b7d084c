version: 1
title: PX4's own hold, when an edit voids its mission, is not a takeover
firmware: px4
mission: {north: 800, up: 15}
fence: {box: {south: -200, north: 4000, west: -200, east: 200}}
steps:
  - {when: {from_home_m: over 100}, do: {gps_error_m: 4}} # an action in force, for a takeover to end
  - {when: {from_home_m: over 150}, do: {upload_fence: {box: {south: -200, north: 120, west: -200, east: 200}}}}
  - {when: {speed_mps: under 2}, within: 3s, expect: {actions: [slow/position_degraded]}} # PX4 stops before we do
  - {when: {north_m: under 115}, within: 40s}
ends_in_flight: true
expect: {heard: {Taken over: none}}
