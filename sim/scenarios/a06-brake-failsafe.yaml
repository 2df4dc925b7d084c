version: 1
title: A failsafe that brakes is left to hover for 10 s, and is no takeover
firmware: ardupilot
vehicle: {params: {ardupilot: {FS_GCS_ENABLE: 7, FS_GCS_TIMEOUT: 5}}}
mission: {north: 1500, up: 15}
steps:
  - {when: {from_home_m: over 150}, do: ground_station_lost}
  - {when: {state: failsafe}, within: 10s}
  - {after: 10s, throughout: {sent: {any: none}}}
expect:
  landed_at: home
  logged: {"taken over": none}
