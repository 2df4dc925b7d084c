version: 1
title: The aircraft is stopped in time over a slow and lossy link
sources:
  - https://github.com/ArduPilot/ardupilot/pull/25875
  - https://github.com/PX4/PX4-Autopilot/pull/19112
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
fence: {in_file: true, box: {south: -200, north: 150, west: -200, east: 200}}
steps:
  - {when: {from_home_m: over 10}, do: {link: {delay: 200ms, jitter: 100ms, loss: 0.05}}}
  - {when: {action: hold/fence}, within: 1m}
  - {after: 12s}
ends_in_flight: true
expect:
  speed_mps: under 1
  closest_m: over 10
  lost_frames: over 20
