version: 1
title: Our own retried hold on a slow link is not a takeover
about: No ACK comes back, so the hold is repeated, and each copy moves PX4's target.
firmware: px4
home: {height_amsl_m: -20}
mission: {north: 3000, up: 30}
link: {delay: 300ms}
steps:
  - {when: {from_home_m: over 250}, do: gps_lost}
  - {when: {action: hold/position}, within: 3s, do: [gps_back, link: {delay: 600ms, ack_loss: 1}]}
  - {after: 2s, do: {link: {delay: 300ms}}}
  - {after: 20s}
ends_in_flight: true
expect:
  logged: {"hold: sent again": some}
  heard: {Taken over: none}
  speed_mps: over 9 # the mission was resumed
