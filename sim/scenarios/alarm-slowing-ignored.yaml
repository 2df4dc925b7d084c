version: 1
title: An aircraft that does not slow for its corner is still held inside the fence
home: {height_amsl_m: 488}
firmware: ardupilot
vehicle: {speed_mps: 10, params: {ardupilot: {PSC_JERK_XY: 2}}}
mission: [{north: 200, east: 0, up: 15}, {north: 200, east: 300, up: 15}]
fence: {box: {south: -100, north: 215, west: -100, east: 400}}
steps:
  - {do: {ignore_commands: [DO_CHANGE_SPEED]}}
  - {when: {action: hold/fence}, within: 60s}
  - {after: 20s}
ends_in_flight: true
expect: {closest_m: over 10.5, speed_mps: under 1}
