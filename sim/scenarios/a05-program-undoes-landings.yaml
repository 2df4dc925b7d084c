version: 1
title: A program that undoes each hold, after it has become a landing, is not fought for ever
mission: {north: 100, up: 15}
fence: {keep_out: true, in_file: true, box: {south: 600, north: 1900, west: -300, east: 300}}
steps:
  - {when: {from_home_m: over 30}, do: [stream_setpoints: {north: 5}, program_reselects: 2s]}
  - {when: {north_m: over 500}, within: 3m, do: {drain_to: 0.1}}
  - {when: {action: hold/fence}, within: 60s}
  - {after: 15s}
  - {after: 10s, throughout: {sent: {any: none}}}
ends_in_flight: true
expect: {sent: {NAV_LAND: 2 to 6}}
