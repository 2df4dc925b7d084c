version: 1
title: A pilot's return along a path is judged along that path, and left alone
about: The straight way home crosses a keep-out.
firmware: ardupilot
mission: [{east: 120, up: 15}, {north: 220, east: 120, up: 15}, {north: 220, east: -400, up: 15}]
fence: {keep_out: true, in_file: true, box: {south: 80, north: 130, west: -60, east: 70}}
steps:
  - {when: {north_m: over 200, east_m: under 10}, do: {select_mode: SMART_RTL}}
  - {when: {east_m: over 100}, within: 60s}
expect:
  landed_at: home
  closest_m: over 10
  commands: []
cases:
  - title: SmartRTL
  - title: a landing sequence
    landing_sequence: [{north: 220, east: 120, up: 15}, {east: 120, up: 15}, {north: 1, up: 15}]
    steps:
      - {when: {north_m: over 200, east_m: under 10}, do: {select_mode: AUTO_RTL}}
      - {when: {east_m: over 100}, within: 60s}
