version: 1
title: A jump of the date changes no decision
sources:
  - https://github.com/mavlink/mavlink/pull/321
  - https://github.com/ARK-Electronics/ARK-OS/pull/91
home: {height_amsl_m: 0}
mission: {north: 800, up: 15}
fence:
  - {box: {south: -200, north: 4000, west: -200, east: 200}}
  - {keep_out: true, box: {south: 150, north: 700, west: -500, east: 500}}
config: {hold_timeout: 10s}
expect:
  landed_at: home
  closest_m: over 10
  actions: [hold/fence, return/hold_unanswered, continue/none]
agree: {closest_m: 1}
cases:
  - title: no jump
    steps:
      - {when: {action: hold/fence}}
      - {after: 9500ms, expect: {actions: [hold/fence]}}
      - {when: {action: return/hold_unanswered}, within: 1s}
  - title: an hour on
    steps:
      - {when: {from_home_m: over 20}, do: {clock_jump: 1h}}
      - {when: {action: hold/fence}}
      - {after: 9500ms, expect: {actions: [hold/fence]}}
      - {when: {action: return/hold_unanswered}, within: 1s}
  - title: an hour back
    steps:
      - {when: {from_home_m: over 20}, do: {clock_jump: -1h}}
      - {when: {action: hold/fence}}
      - {after: 9500ms, expect: {actions: [hold/fence]}}
      - {when: {action: return/hold_unanswered}, within: 1s}
  - title: 56 years on
    steps:
      - {when: {from_home_m: over 20}, do: {clock_jump: 490896h}}
      - {when: {action: hold/fence}}
      - {after: 9500ms, expect: {actions: [hold/fence]}}
      - {when: {action: return/hold_unanswered}, within: 1s}
  - title: 56 years back
    steps:
      - {when: {from_home_m: over 20}, do: {clock_jump: -490896h}}
      - {when: {action: hold/fence}}
      - {after: 9500ms, expect: {actions: [hold/fence]}}
      - {when: {action: return/hold_unanswered}, within: 1s}
