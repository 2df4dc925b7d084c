version: 1
title: A mission that only just keeps under a ceiling above ground on its way down is held early
firmware: ardupilot
seed: 557278045
home: {lat: -27.52, lon: 179.9995, height_amsl_m: -14.58}
vehicle:
  speed_mps: 8.15
  payload_kg: 0.24
  battery: {capacity_mah: 733, charge: 1, cells: 8, resistance: 0.26}
  failsafes: {fence: land}
  params:
    ardupilot:
      FENCE_ALT_MAX: 1000
      FS_GCS_ENABLE: 1
      FS_GCS_TIMEOUT: 15
      FS_OPTIONS: 24
hills: [{north: -25.35, east: -15.03, height_m: 41.29, width_m: 170}, {north: -21.67, east: 138.85, height_m: 27.46, width_m: 219.23}]
hills_known: true
mission: [{north: 19.84, east: -2.65, up: 37.99}, {north: 39.67, east: -5.3, up: 25.12}, {north: 59.51, east: -7.95, up: 12.79}, {north: 45.91, east: 16.79, up: 8.51}, {north: 32.31, east: 41.52, up: 9.22}, {north: 18.37, east: 52.17, up: 12.36}, {north: 4.43, east: 62.82, up: 19.01}, {north: -10.45, east: 38.95, up: 31.21}, {north: -25.34, east: 15.07, up: 39.2}, {north: -40.22, east: -8.81, up: 39.2}, {north: -55.1, east: -32.68, up: 39.17}, {north: -47.01, east: -11.46, up: 36.53}, {north: -38.93, east: 9.75, up: 36.53}, {north: -30.84, east: 30.97, up: 32.45}]
fence:
  - polygon: [{north: 70.83, east: 88.17}, {north: -11.23, east: 113.65}, {north: -63.84, east: 43.71}, {north: -117.79, east: -8.31}, {north: -95.87, east: -80.22}, {north: -71.15, east: -141.01}, {north: -19.05, east: -189.94}, {north: 55.83, east: -199.43}, {north: 126.16, east: -166.64}, {north: 202.25, east: -111.73}, {north: 178.43, east: -21.46}, {north: 90.16, east: 4.69}]
    in_file: true
config:
  fence.ceiling_agl_m: "56.85"
checker: true
expect: {first_action: hold/ceiling, highest_agl_m: under 54}
