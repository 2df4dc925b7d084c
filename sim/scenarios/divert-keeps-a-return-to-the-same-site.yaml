version: 1
title: A diversion to the site that our RTL is bound for does not stop it
about: Speeding up again draws the most current, which a failing pack can least give.
mission: {north: 3000, up: 30}
config: {terrain.flat: true}
steps:
  - {when: {north_m: over 400}, do: ground_station_lost}
  - {when: {action: return/ground_station}, within: 20s}
  - {name: failing, when: {north_m: under 300}, do: [{drain_to: 0.5}, {pack_resistance: 8}]}
  - {when: {action: divert/battery_fault}, within: 20s}
expect: {since: failing, sent: {any: none}, landed_at: home}
