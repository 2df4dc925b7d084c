version: 1
title: A program that takes the aircraft back from each hold gets three, and then the autopilot's return
mission: {north: 100, up: 15}
fence: {keep_out: true, in_file: true, box: {south: 200, north: 900, west: -300, east: 300}}
steps:
  - {when: {from_home_m: over 30}, do: [stream_setpoints: {north: 5}, program_reselects: 1s]}
  - {when: {action: hold/fence}, within: 60s}
  - {when: {action: return/fence_contested}, within: 60s, expect: {closest_m: 0 to 20}}
  - {when: {north_m: over 215}, within: 60s}
  - {after: 25s, throughout: {sent: {any: none}}}
ends_in_flight: true
expect:
  heard: {"Outside the fence by": over 2}
  sent: {NAV_RETURN_TO_LAUNCH: some, any: under 10}
