version: 1
title: After a restart, a fence is read again in time over a slow link
firmware: ardupilot
seed: 983910296
home: {lat: 55.74, lon: 58.91, height_amsl_m: -9.08}
vehicle:
  speed_mps: 5.31
  payload_kg: 0.25
  battery: {capacity_mah: 2831, charge: 1, cells: 4, resistance: 0.47}
  failsafes: {ground_station: return}
wind: {north: -1.23, east: -1.8}
mission: [{north: 19.87, east: 84.83, up: 42}, {north: -85.87, east: 37.31, up: 42}]
fence:
  - polygon: [{north: -158.27, east: 205.5}, {north: -147.37, east: 75.58}, {north: -264.2, east: 4.11}, {north: -169.74, east: -71.7}, {north: -109.04, east: -134.25}, {north: -17.71, east: -213.37}, {north: 139.7, east: -238.2}, {north: 252.17, east: -120.3}, {north: 216.96, east: 36.77}, {north: 129.5, east: 129.25}, {north: 31.03, east: 151.46}, {north: -44.65, east: 183.46}]
  - keep_out: true
    polygon: [{north: 32.3, east: 93.77}, {north: -4.94, east: 100.72}, {north: -12.7, east: 59.1}, {north: 24.54, east: 52.16}]
link: {delay: 260ms}
steps:
  - at: 11.96s
    do: [kill_supervisor]
  - at: 12.97s
    do: [restart_supervisor]
    name: restarted
    expect: {height_m: over 2, actions: []}
checker: true
limit: 14m31s
expect: {since: restarted, logged: {after a restart: some}, first_action: hold/fence, closest_m: over 10, landed_at: home}
