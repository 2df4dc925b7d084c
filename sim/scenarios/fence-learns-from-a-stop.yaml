version: 1
title: A stop that was longer than predicted widens the next
about: The parameters that would show the gentle brakes never arrive.
firmware: ardupilot
vehicle: {params: {ardupilot: {PSC_JERK_XY: 3}}}
link: {drop: [PARAM_VALUE]}
mission: {north: 800, up: 15}
fence: {in_file: true, box: {south: -300, north: 300, west: -200, east: 200}}
steps:
  - {when: {action: hold/fence}, within: 90s}
  - {after: 12s, expect: {closest_m: 0 to 7}, do: {go_to: {north: -800, up: 15}}}
  - {when: {north_m: under 0}, within: 90s}
  - {when: {action: hold/fence}, within: 90s}
  - {after: 12s}
ends_in_flight: true
expect: {north_m: -290 to -280}
