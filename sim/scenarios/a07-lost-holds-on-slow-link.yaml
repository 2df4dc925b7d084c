version: 1
title: Holds that a slow link loses are repeated without waiting for it
about: A command that is ignored and gets no ACK stands for a lost one. A round trip takes 600 ms.
firmware: ardupilot
mission: {north: 800, up: 15}
fence: {in_file: true, box: {south: -200, north: 300, west: -200, east: 200}}
link: {delay: 300ms}
steps:
  - {when: {north_m: over 240}, do: [ignore_commands: all, link: {delay: 300ms, ack_loss: 1}]}
  - {when: {action: hold/fence}, within: 20s}
  - {after: 450ms, do: [ignore_commands: [], link: {delay: 300ms}], expect: {sent: {any: over 1}}}
  - {after: 10s}
ends_in_flight: true
expect:
  logged: {"hold: sent again": some, "hold: confirmed": 1}
  lost_frames: some
  speed_mps: under 1
  closest_m: over 10
