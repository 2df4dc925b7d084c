version: 1
title: A poor fix that the pilot has chosen to fly on is not held for again after a restart
firmware: ardupilot
mission: {north: 2500, up: 40}
ends_in_flight: true
steps:
  - {when: {north_m: over 200}, within: 2m, do: {gps_error_m: 7}}
  - {when: {action: return/hold_unanswered}, within: 1m}
  - {after: 6s, do: select_mission}
  - {after: 14s, do: restart_supervisor}
  - {after: 20s, throughout: {sent: {DO_SET_MODE: none}}, expect: {speed_mps: over 2}}
