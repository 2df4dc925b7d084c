version: 1
title: A hold that is lost on the link is repeated at once
about: A command that is ignored and gets no ACK stands for a lost one.
firmware: ardupilot
mission: {north: 800, up: 15}
fence: {in_file: true, box: {south: -200, north: 300, west: -200, east: 200}}
link: {delay: 50ms}
steps:
  - {when: {north_m: over 240}, do: [ignore_commands: all, link: {delay: 50ms, ack_loss: 1}]}
  - {when: {action: hold/fence}, within: 20s}
  - {after: 100ms, do: [ignore_commands: [], link: {delay: 50ms}], expect: {sent: {any: 1}}}
  - {when: {sent: {any: some}}, within: 300ms}
  - {after: 10s}
ends_in_flight: true
expect:
  logged: {"hold: sent again": some, "hold: confirmed": 1}
  speed_mps: under 1
  closest_m: 9 to 16 # the first loss on a clean link cannot be foreseen, and takes up to 1 m of the buffer
