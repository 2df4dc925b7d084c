version: 1
title: A short return off a ridge keeps under a ceiling above ground
firmware: ardupilot
seed: 779081281
home: {lat: 61.5, lon: 71.52, height_amsl_m: 2408.36}
vehicle:
  speed_mps: 9.02
  payload_kg: 0.73
  wind_estimate: true
  battery: {capacity_mah: 976, charge: 1, cells: 12, resistance: 0.51}
  params:
    ardupilot:
      FENCE_ALT_MAX: 1000
wind: {north: 0.1, east: 6.56}
hills: [{north: 54.01, east: 22.86, height_m: 41.29, width_m: 170, length_m: 432.19, bearing_deg: 113.22}]
hills_known: true
mission: [{north: 11.66, east: 27.38, up: 59.81}, {north: 23.31, east: 54.76, up: 61.9}, {north: 37.58, east: 37.06, up: 63}, {north: 51.86, east: 19.36, up: 63.16}, {north: 66.13, east: 1.66, up: 63.16}, {north: 86.02, east: 23.24, up: 63.05}, {north: 105.91, east: 44.82, up: 52.01}, {north: 77.27, east: 47.75, up: 74.37}, {north: 48.62, east: 50.69, up: 74.83}, {north: 19.98, east: 53.62, up: 74.87}, {north: 45.12, east: 55.96, up: 74.87}, {north: 70.25, east: 58.3, up: 74.54}, {north: 95.39, east: 60.64, up: 74.88}]
fence:
  - polygon: [{north: -39.31, east: 274.74}, {north: -230.53, east: 122.84}, {north: 61.23, east: -244.46}, {north: 252.45, east: -92.57}]
  - keep_out: true
    centre: {north: 69.57, east: -65.56}
    radius_m: 39.57
  - keep_out: true
    polygon: [{north: 44.41, east: 111.24}, {north: 16.94, east: 162.01}, {north: -60.55, east: 120.07}, {north: -33.07, east: 69.31}]
config:
  fence.ceiling_agl_m: "76.13"
  fence.ceiling_m: "96.48"
checker: true
expect: {landed_at: home, highest_agl_m: under 73.5}
