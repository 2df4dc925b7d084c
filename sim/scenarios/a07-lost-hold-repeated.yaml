version: 1
title: A hold that is lost on the link is repeated at once
firmware: ardupilot
mission: {north: 800, up: 15}
fence: {in_file: true, box: {south: -200, north: 300, west: -200, east: 200}}
link: {delay: 50ms}
steps:
  - {when: {north_m: over 240}, do: {link: {delay: 50ms, lost_commands: 1}}, name: lossy}
  - {when: {action: hold/fence}, within: 20s}
  - {when: {since: lossy, sent: {any: over 1}}, within: 400ms}
  - {after: 10s}
ends_in_flight: true
expect:
  logged: {"hold: sent again": some, "hold: confirmed": 1}
  lost_frames: 1
  speed_mps: under 1
  closest_m: 9 to 16 # the first loss on a clean link cannot be foreseen, and takes up to 1 m of the buffer
