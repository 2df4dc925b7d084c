version: 1
title: A restart that gets no positions says that there is no protection
mission: {north: 3000, up: 30}
steps:
  - {name: restart, when: {from_home_m: over 200}, do: [{link: {drop: GLOBAL_POSITION_INT}}, restart_supervisor]}
  - {when: {heard: {"telemetry lost": some}}, within: 10s, do: {link: {}}}
  - {when: {heard: {"telemetry is back": some}}, within: 10s}
ends_in_flight: true
expect: {commands: []}
