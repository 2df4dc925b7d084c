version: 1
title: A position that stays poor is waited for, and then flown home on
mission: {north: 1500, up: 15}
steps:
  - {when: {north_m: over 300}, do: {gps_error_m: 7}}
  - {when: {action: hold/position}, within: 10s}
  - {after: 25s, throughout: {repositions: none, sent: {NAV_RETURN_TO_LAUNCH: none}}}
  - {when: {action: return/hold_unanswered}, within: 20s}
expect: {from_home_m: under 15, heard: {MAYDAY: none}}
