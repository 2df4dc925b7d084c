version: 1
title: A date that jumps is unknown, so a timed zone still applies
mission: {north: 800, up: 15}
fence: {keep_out: true, in_file: true, box: {south: 200, north: 400, west: -100, east: 100}}
steps:
  - {when: {north_m: over 20}, do: {clock_jump: -17520h}}
  - {when: {action: hold/fence}, within: 60s}
  - {after: 10s}
ends_in_flight: true
expect: {closest_m: over 10, logged: {two dates: 1}}
