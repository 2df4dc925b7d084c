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
steps:
  - {when: {from_home_m: over 20}, do: {clock_jump: 1h}}
  - {after: 1500ms, do: {clock_jump: -2h}}
  - {after: 1500ms, do: {clock_jump: 490896h}} # 56 years
  - {when: {action: hold/fence}}
  - {after: 2s, do: {clock_jump: -490896h}}
  - {after: 2s, do: {clock_jump: -490896h}}
  - {after: 2s, do: {clock_jump: 981792h}}
  - {after: 3s, expect: {actions: [hold/fence]}}
  - {when: {action: return/hold_unanswered}, within: 2s}
expect:
  landed_at: home
  closest_m: 10 to 19
  actions: [hold/fence, return/hold_unanswered, continue/none]
  altered_frames: some
