version: 1
title: A failsafe that Brake suppresses is carried out
about: From 4.7, Copter's failsafes act in Brake.
home: {height_amsl_m: 488}
firmware: ardupilot
vehicle: {firmware_version: 4.6.3, failsafes: {ground_station: return}}
mission: {north: 800, up: 15}
fence: {box: {south: -200, north: 200, west: -200, east: 200}}
config: {ground_station.timeout: 1h, hold_timeout: 10m}
checker: true
cases:
  - title: a return
    steps:
      - {when: {action: hold/fence}, within: 1m, do: ground_station_lost}
      - {when: {action: return/failsafe_return}, within: 10s}
    expect: {landed_at: home}
  - title: a landing, however soon the link is back
    vehicle: {firmware_version: 4.6.3, failsafes: {ground_station: land}}
    steps:
      - {when: {action: hold/fence}, within: 1m, do: ground_station_lost}
      - {after: 5500ms, do: ground_station_back}
    expect: {actions: [hold/fence, land/failsafe_land, continue/none], north_m: over 150}
