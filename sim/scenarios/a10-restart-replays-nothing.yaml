version: 1
title: A restart neither repeats a final hold nor resumes from it, and the hold still times out
home: {height_amsl_m: 2500}
mission: {north: 3000, up: 30}
config: {position.max_resumes: 0}
steps:
  - {when: {from_home_m: over 300}, do: {gps_error_m: 7}}
  - {when: {action: hold/position}, within: 10s}
  - {name: restarted, after: 10s, do: [gps_error_m: 0, restart_supervisor]}
  - {after: 25s, expect: {since: restarted, commands: []}}
  - {when: {action: return/hold_unanswered}, within: 15s}
  - {after: 20s}
ends_in_flight: true
expect:
  since: restarted
  commands: [NAV_RETURN_TO_LAUNCH]
