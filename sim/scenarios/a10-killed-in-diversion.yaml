version: 1
title: A restart in a diversion does not turn for home while the rally points are being read
mission: {north: 3000, up: 30}
rally: {north: 700, east: 60}
steps:
  - {when: {from_home_m: over 600}, do: [pack_resistance: 7.5, drain_to: 0.45]}
  - {when: {action: divert/battery_fault}, within: 15s}
  - {after: 3s, do: kill_supervisor}
  - {after: 2s, do: restart_supervisor}
expect:
  landed_at: {north: 700, east: 60}
