version: 1
title: An overruled cause stays silent, but a worse one acts
home: {height_amsl_m: -20}
mission: {north: 3000, up: 30}
steps:
  - {when: {from_home_m: over 1000}, do: {drain_to: 0.2}}
  - {when: {action: return/energy}, within: 1m}
  - {name: overruled, after: 3s, do: select_mission}
  - {after: 10s, expect: {since: overruled, commands: []}}
  - {when: {action: land/no_site}, within: 2m}
expect:
  since: overruled
  sent: {any: some}
  north_m: under 1600 # well short of the waypoint
