version: 1
title: A return that waits for the take-off does not mask the ceiling
about: The ground station falls silent at lift-off, and the take-off would end 50 m above the ceiling.
mission: {north: 800, up: 150}
config: {fence.ceiling_m: 100}
steps:
  - {do: ground_station_lost}
  - {when: {action: return/ground_station}, within: 15s, expect: {height_m: under 50}}
  - {when: {height_m: over 70}, within: 1m, expect: {commands: []}}
checker: true
expect:
  highest_m: under 95.5 # Copter overshoots the 5 m buffer by 0.2 m
  landed_at: home
