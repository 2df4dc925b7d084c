version: 1
title: A program that takes over a hold is known by its lack of a target, and is stopped short of the fence
firmware: ardupilot
link: {delay: 100ms}
mission: {north: 1000, up: 20}
fence: {keep_out: true, in_file: true, box: {south: 200, north: 400, west: -200, east: 200}}
steps:
  - {when: {action: hold/fence}}
  - {after: 8s, do: {stream_setpoints: {north: 5}}}
  - {when: {logged: {Taken over: 1}}, within: 3s}
  - {when: {action: hold/fence}, within: 2500ms}
  - {after: 8s}
ends_in_flight: true
expect: {closest_m: 0 to 10} # the program has used some of the buffer
