version: 1
title: A repeated hold goes twice where the next try must wait for the link
about: A command that is ignored and gets no ACK stands for a lost one. A late copy would restart PX4's braking.
firmware: px4
mission: {north: 800, up: 15}
fence: {in_file: true, box: {south: -200, north: 300, west: -200, east: 200}}
link: {delay: 100ms}
steps:
  - {when: {north_m: over 240}, do: [ignore_commands: all, link: {delay: 100ms, ack_loss: 1}]}
  - {when: {action: hold/fence}, within: 20s}
  - {after: 200ms, do: [ignore_commands: [], link: {delay: 100ms}], expect: {sent: {any: 1}}}
  - {when: {sent: {any: some}}, within: 500ms, expect: {sent: {any: 3}}}
  - {after: 10s}
ends_in_flight: true
expect:
  logged: {"hold: sent again": some, "hold: confirmed": 1}
  speed_mps: under 1
  closest_m: 9 to 16 # the first loss on a clean link cannot be foreseen, and takes up to 1 m of the buffer
