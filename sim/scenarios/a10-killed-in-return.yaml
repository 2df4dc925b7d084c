version: 1
title: The autopilot finishes our return without us
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
steps:
  - {when: {from_home_m: over 60}, do: ground_station_lost}
  - {when: {action: return/ground_station}, within: 15s}
  - {after: 1s, do: kill_supervisor, expect: {north_m: over 60}}
expect:
  landed_at: home
