version: 1
title: A program that has won the contest for the fence is not fought again after a restart
mission: {north: 60, up: 15}
fence: {keep_out: true, in_file: true, box: {south: 100, north: 900, west: -300, east: 300}}
steps:
  - {when: {from_home_m: over 30}, do: [stream_setpoints: {north: 5}, program_reselects: 1s]}
  - {when: {action: return/fence_contested}, within: 60s}
  - {when: {north_m: over 115}, within: 60s, do: kill_supervisor}
  - {after: 2s, do: restart_supervisor}
  - {after: 15s, throughout: {sent: {any: none}}}
ends_in_flight: true
