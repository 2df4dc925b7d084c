version: 1
title: A failsafe return that cannot be finished is replaced
home: {height_amsl_m: 0}
vehicle: {failsafes: {ground_station: return}}
mission: {north: 3000, up: 30}
landing_zones: {name: meadow, north: 2000, east: 100}
steps:
  - {when: {from_home_m: over 2000}, do: ground_station_lost}
  - {after: 25s, expect: {state: failsafe, commands: []}}
  - {do: {drain_to: 0.14}}
expect:
  landed_at: {north: 2000, east: 100}
  action: divert/home_out_of_reach
