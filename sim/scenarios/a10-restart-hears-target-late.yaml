version: 1
title: After a restart, the first report of our hold's target is not taken for somebody's pause
firmware: px4
mission: {north: 3000, up: 15}
config: {position.max_resumes: 0}
steps:
  - {when: {from_home_m: over 50}, do: {gps_error_m: 7}}
  - {when: {action: hold/position}, within: 10s}
  - {after: 5s, do: [gps_error_m: 0, link: {cut: true}, restart_supervisor]}
  - {after: 2s, do: {link: {}}}
  - {when: {action: return/hold_unanswered}, within: 40s}
ends_in_flight: true
expect: {logged: {after a restart: some}, lost_frames: some}
