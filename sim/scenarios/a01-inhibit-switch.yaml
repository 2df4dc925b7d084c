version: 1
title: The RC switch inhibits commands
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
config: {inhibit_channel: 8}
steps:
  - {when: {from_home_m: over 100}, do: [rc: {8: 2000}, ground_station_lost]}
  - {after: 20s, expect: {action: return/ground_station, commands: []}}
  - {do: {rc: {8: 1000}}}
expect:
  landed_at: home
