version: 1
title: A go-to just after our hold is a takeover
home: {height_amsl_m: 488}
mission: {north: 3000, up: 30}
fence:
  - {box: {south: -200, north: 4000, west: -200, east: 200}}
  - {keep_out: true, box: {south: 300, north: 700, west: -500, east: 500}}
ends_in_flight: true
expect:
  logged: {taken over: some}
  east_m: -102 to -98
  closest_m: 5 to 20 # the go-to ends our braking, and Copter's Guided turns round more gently
cases:
  - title: 50 ms
    steps:
      - {when: {action: hold/fence}, within: 2m}
      - {after: 50ms, do: {go_to: {north: 100, east: -100, up: 30}}}
      - {after: 1m}
  - title: 100 ms
    steps:
      - {when: {action: hold/fence}, within: 2m}
      - {after: 100ms, do: {go_to: {north: 100, east: -100, up: 30}}}
      - {after: 1m}
  - title: 250 ms
    steps:
      - {when: {action: hold/fence}, within: 2m}
      - {after: 250ms, do: {go_to: {north: 100, east: -100, up: 30}}}
      - {after: 1m}
  - title: 400 ms
    steps:
      - {when: {action: hold/fence}, within: 2m}
      - {after: 400ms, do: {go_to: {north: 100, east: -100, up: 30}}}
      - {after: 1m}
  - title: 600 ms
    steps:
      - {when: {action: hold/fence}, within: 2m}
      - {after: 600ms, do: {go_to: {north: 100, east: -100, up: 30}}}
      - {after: 1m}
  - title: 1000 ms
    steps:
      - {when: {action: hold/fence}, within: 2m}
      - {after: 1000ms, do: {go_to: {north: 100, east: -100, up: 30}}}
      - {after: 1m}
