version: 1
title: A failsafe that brakes is left to hover for 10 s, and is no takeover
firmware: ardupilot
vehicle: {params: {ardupilot: {FS_GCS_ENABLE: 7, FS_GCS_TIMEOUT: 5}}}
mission: {north: 1500, up: 15}
expect:
  landed_at: home
  logged: {"taken over": none}
cases:
  - title: on the mission
    steps:
      - {when: {from_home_m: over 150}, do: ground_station_lost}
      - {when: {state: failsafe}, within: 10s}
      - {after: 10s, throughout: {sent: {any: none}}}
  - title: in a hold of ours, where it changes no mode
    vehicle: {params: {ardupilot: {FS_OPTIONS: 0}}}
    fence: {keep_out: true, in_file: true, box: {south: 200, north: 400, west: -100, east: 100}}
    steps:
      - {when: {action: hold/fence}}
      - {after: 3s, do: ground_station_lost}
      - {after: 13s, throughout: {sent: {any: none}}}
