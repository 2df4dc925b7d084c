version: 1
title: After a restart, an operator's RTL that is about to hit a known hill is stopped at once
firmware: px4
hills: {north: 300, height_m: 190, width_m: 400}
hills_known: true
mission: [{north: 100, up: 40}, {north: 220, up: 200}, {north: 380, up: 200}, {north: 500, up: 110}, {north: 1500, up: 110}]
steps:
  - {when: {north_m: over 560}, within: 10m, do: {go_to: {up: 110}}}
  - {when: {action: hold/terrain}, within: 1m}
  - {after: 10s, do: kill_supervisor}
  - {after: 2s, do: select_return}
  - {after: 200ms, do: restart_supervisor}
  - {when: {action: return/illegal_return}, within: 2.5s}
expect: {landed_at: home}
