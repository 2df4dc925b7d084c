version: 1
title: The outcome of a command is judged from telemetry
sources:
  - https://github.com/PX4/PX4-Autopilot/pull/27563
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
fence: {in_file: true, box: {south: -200, north: 100, west: -200, east: 200}}
config: {hold_timeout: 10s}
expect:
  landed_at: home
  closest_m: over 10
  actions: [hold/fence, return/hold_unanswered, continue/none]
  sent: {any: 2}
  heard: {did not obey: none}
cases: # on a link that has left a question unanswered, the hold goes twice
  - {title: lost ACKs, steps: {when: {from_home_m: over 10}, do: {link: {ack_loss: 1}}}, expect: {sent: {any: 3}}}
  - {title: late ACKs, steps: {when: {from_home_m: over 10}, do: {link: {ack_delay: 3s}}}, expect: {sent: {any: 3}}}
  - {title: false refusals, steps: {when: {from_home_m: over 10}, do: {link: {ack_lies: 1}}}}
