version: 1
title: After a restart, an operator's RTL that is about to graze a known hill is stopped at once
firmware: px4
hills: {north: 300, height_m: 110, width_m: 400}
hills_known: true
mission: [{north: 100, up: 40}, {north: 220, up: 135}, {north: 380, up: 135}, {north: 500, up: 110}, {north: 1500, up: 110}]
steps:
  - {when: {north_m: over 560}, within: 10m, do: {go_to: {up: 110}}}
  - {when: {action: hold/terrain}, within: 1m}
  - {after: 10s, do: kill_supervisor}
  - {after: 2s, do: select_return}
  - {name: restarted, after: 2s, do: restart_supervisor}
  - {when: {logged: {taken over during a restart: 1}}, within: 10s}
  - {after: 300ms, expect: {since: restarted, action: return/illegal_return}}
expect: {landed_at: home}
