version: 1
title: A restart keeps what was learnt of power and wind
about: One leg at one speed cannot teach them again.
firmware: ardupilot
seed: 1316658115
home: {lat: -39.02, lon: -102.68, height_amsl_m: 20.85}
vehicle:
  speed_mps: 14.07
  battery: {capacity_mah: 1163, charge: 1, cells: 4, resistance: 0.34}
wind: {north: -4.11, east: 0.02}
mission: [{north: -175.97, east: -172.09, up: 42.1}, {north: -157.14, east: -199.1, up: 42.1}, {north: -84.03, east: -180.02, up: 14.63}, {north: -69.53, east: -217.09, up: 14.63}, {north: -137.8, east: -152.34, up: 14.63}]
fence:
  - polygon: [{north: -77.05, east: 103.65}, {north: -134.59, east: 59.94}, {north: -263.74, east: 51.6}, {north: -171.35, east: -50.31}, {north: -232.78, east: -160.37}, {north: -159.76, east: -250.24}, {north: -43.69, east: -250.45}, {north: 14.9, east: -150.54}, {north: 76.01, east: -104.07}, {north: 110.85, east: -23.72}, {north: 85.16, east: 65.44}, {north: -21.39, east: 51.76}]
config:
  fence.ceiling_m: "68.69"
steps:
  - at: 26.59s
    do: [kill_supervisor]
  - at: 27.93s
    do: [restart_supervisor]
checker: true
limit: 15m18s
expect: {logged: {after a restart: some}, commands: [], closest_m: over 10, landed_at: home}
