version: 1
title: A forced landing in a go-around leaves a no-land area first
about: Copter reports the climb from an aborted landing as a take-off.
firmware: ardupilot
mission: [{north: 600, up: 40, land: true}]
no_land: [{name: yard, centre: {north: 600}, radius_m: 8}]
checker: true
steps:
  - {when: {north_m: over 590, height_m: under 8}, do: abort_landing}
  - {after: 2s, do: {drain_to: 0.08}}
  - {when: {action: land/no_site}, within: 8s, expect: {height_m: under 35}}
expect: {no_land_m: over 5}
