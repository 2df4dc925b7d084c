version: 1
title: The aircraft is stopped inside a circle
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
steps:
  - {when: {action: hold/fence}, within: 1m}
  - {after: 10s}
ends_in_flight: true
expect:
  closest_m: over 10
  speed_mps: under 1
cases:
  - {title: in the autopilot, firmware: ardupilot, fence: {radius_m: 120}}
  - title: in the autopilot, on a go-to # PX4 would refuse a mission that leaves the circle
    firmware: px4
    fence: {radius_m: 120}
    mission: {north: 100, up: 15}
    steps:
      - {when: {from_home_m: over 5}, do: {go_to: {north: 800, up: 15}}}
      - {when: {action: hold/fence}, within: 1m, expect: {speed_mps: over 9}}
      - {after: 10s}
  - {title: in a file, fence: {radius_m: 120, in_file: true}}
