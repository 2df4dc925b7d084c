version: 1
title: Only a mission that we held is resumed
home: {height_amsl_m: 0}
mission: {north: 3000, up: 30}
steps:
  - {when: {from_home_m: over 100}, do: {go_to: {east: 900, up: 30}}}
  - {after: 15s, do: {gps_error_m: 7}}
  - {when: {action: hold/position}, within: 10s}
  - {after: 3s, expect: {sent: {any: some}}}
  - {after: 2s, do: {gps_error_m: 0}}
  - {name: recovered, when: {action: continue/none}, within: 20s}
  - {after: 5s, expect: {since: recovered, commands: []}}
  - {when: {action: return/hold_unanswered}, within: 1m}
ends_in_flight: true
expect:
  first_action: hold/position
