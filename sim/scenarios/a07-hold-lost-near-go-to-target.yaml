version: 1
title: A go-to whose target is near is not taken for our hold
about: A command that is ignored and gets no ACK stands for a lost one. The go-to ends 4 m from the fence.
firmware: px4
mission: {north: 800, up: 15}
fence: {in_file: true, box: {south: -200, north: 300, west: -200, east: 200}}
link: {delay: 50ms}
steps:
  - {when: {north_m: over 100}, do: {go_to: {north: 296, up: 15}}}
  - {when: {north_m: over 240}, do: [ignore_commands: all, link: {delay: 50ms, ack_loss: 1}]}
  - {when: {action: hold/fence}, within: 20s}
  - {after: 200ms, do: [ignore_commands: [], link: {delay: 50ms}], expect: {sent: {any: 1}}}
  - {after: 10s}
ends_in_flight: true
expect:
  logged: {"hold: sent again": some, "hold: confirmed": 1}
  sent: {DO_REPOSITION: 2} # PX4 is already in Hold, where it would obey a copy late
  speed_mps: under 1
  closest_m: over 10
