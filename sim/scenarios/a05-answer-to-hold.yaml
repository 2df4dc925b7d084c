version: 1
title: Any answer to our hold that the link shows is a takeover, and silence gets a warning
firmware: px4
mission: {north: 800, up: 15}
fence: {keep_out: true, in_file: true, box: {south: 200, north: 400, west: -300, east: 300}}
ends_in_flight: true
expect: {logged: {"taken over": 1}, sent: {NAV_RETURN_TO_LAUNCH: none}}
cases:
  - title: a near go-to at once
    steps:
      - {when: {action: hold/fence}, within: 60s}
      - {after: 500ms, do: {go_to: {north: 178, up: 15}}}
      - {after: 40s}
  - title: a pause
    steps:
      - {when: {action: hold/fence}, within: 60s}
      - {after: 12s, do: pause}
      - {after: 30s}
  - title: no answer
    steps:
      - {when: {action: hold/fence}, within: 60s}
      - {when: {heard: {"returning in 10 s": 1}}, within: 25s}
      - {after: 9s, throughout: {sent: {any: none}}}
      - {after: 3s}
    expect: {logged: {"taken over": none}, sent: {NAV_RETURN_TO_LAUNCH: 1}}
