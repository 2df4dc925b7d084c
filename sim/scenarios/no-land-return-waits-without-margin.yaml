version: 1
title: A failsafe's return that hovers over a no-land area until its margin is gone is flown home, not landed there
firmware: ardupilot
vehicle: {params: {ardupilot: {RTL_ALT_FINAL: 1000, FS_GCS_ENABLE: 1}}}
mission: {north: 800, up: 15}
rally: [{north: 150, east: 40}]
no_land: [{name: fair, centre: {north: 150, east: 40}, radius_m: 25}]
checker: true
steps:
  - {when: {north_m: over 90}, do: ground_station_lost}
  - {when: {no_land_m: under -20, height_m: under 11}}
  - {after: 15s, do: {drain_to: 0.13}}
expect: {landed_at: home, charge: over 0.02}
