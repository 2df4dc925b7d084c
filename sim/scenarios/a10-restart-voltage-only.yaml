version: 1
title: With voltage alone, a restart does not find the pack empty
about: The voltage at rest was seen only before the restart.
firmware: px4
seed: 148528295
home: {lat: -45.12, lon: -170.22, height_amsl_m: 28.01}
vehicle:
  speed_mps: 14.65
  battery: {capacity_mah: 1539, charge: 1, cells: 6, sensors: voltage, resistance: 0.68}
mission: [{north: 43.05, east: 6.33, up: 29.29}, {north: 47.5, east: -59.27, up: 29.29}, {north: 1.17, east: 69.22, up: 29.29}, {north: 12.54, east: -93.35, up: 29.29}, {north: -136.37, east: -157.13, up: 19}]
fence:
  - polygon: [{north: -160.33, east: 149.68}, {north: -108.33, east: -18.08}, {north: -256.41, east: -185.45}, {north: -104.34, east: -302.13}, {north: 53.94, east: -195.59}, {north: 196.53, east: -207.07}, {north: 353.73, east: -91.19}, {north: 169.74, east: 31.76}, {north: 92.47, east: 84.27}, {north: 6.21, east: 105.51}]
    in_file: true
  - keep_out: true
    centre: {north: 104.56, east: -10.83}
    radius_m: 26.13
    in_file: true
  - keep_out: true
    centre: {north: 102.01, east: -113.26}
    radius_m: 40.74
    in_file: true
steps:
  - at: 1m3.78s
    do: [kill_supervisor]
  - at: 1m6.54s
    do: [restart_supervisor]
checker: true
limit: 15m29s
expect: {logged: {after a restart: some}, commands: [], closest_m: over 10, landed_at: home}
