version: 1
title: The aircraft is stopped inside a circle
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
steps:
  - {when: {action: hold/fence}, within: 1m}
  - {after: 10s}
ends_in_flight: true
expect:
  closest_m: over 0
  speed_mps: under 1
cases:
  - {title: in the autopilot, fence: {radius_m: 120}}
  - {title: in a file, fence: {radius_m: 120, in_file: true}}
