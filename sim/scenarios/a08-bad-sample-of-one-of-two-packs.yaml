version: 1
title: A bad sample of one pack is not confirmed by the other's reports
about: The link loses the report that would have corrected it.
firmware: px4
seed: 1825365486
home: {lat: 61.24, lon: 74.87, height_amsl_m: -14.21}
vehicle:
  speed_mps: 8.21
  wind_estimate: true
  px4_1_17: true
  battery: {chemistry: lihv, capacity_mah: 2972, charge: 1, cells: 4, resistance: 0.89, monitors: [{measures: parallel}, {measures: parallel}]}
  failsafes: {battery: land, battery_at: 0.11}
  params:
    px4:
      MPC_TILTMAX_AIR: 22
      NAV_DLL_ACT: 2
wind: {north: -3.78, east: -1.34}
hills: [{north: -61.44, east: -15.44, height_m: 41.29, width_m: 170, length_m: 592.14, bearing_deg: -90.41}, {north: -34.73, east: 188.31, height_m: 59.35, width_m: 361.92, length_m: 314.25, bearing_deg: 173.7}, {north: -190.54, east: -53.64, height_m: -32.5, width_m: 300.88}]
hills_known: true
mission: [{north: -24.58, east: -6.17, up: 74.29}, {north: -49.15, east: -12.35, up: 75.7}, {north: -73.73, east: -18.52, up: 75.7}, {north: -98.3, east: -24.7, up: 71.54}, {north: -122.88, east: -30.87, up: 50.88}, {north: -107.78, east: -48.89, up: 55.79}, {north: -92.68, east: -66.91, up: 69.3}, {north: -77.58, east: -84.93, up: 75.79}, {north: -62.48, east: -102.95, up: 75.82}]
fence:
  - centre: {north: -26.48, east: 9.31}
    radius_m: 164.14
    in_file: true
  - keep_out: true
    polygon: [{north: 25.62, east: 81.81}, {north: 5.26, east: 62.52}, {north: 35.36, east: 30.76}, {north: 55.72, east: 50.05}]
    in_file: true
no_land:
  - name: village
    centre: {north: -92.03, east: -67.68}
    radius_m: 49.87
  - name: road
    polygon: [{north: 248.5, east: 121.24}, {north: 260.97, east: 102.56}, {north: -376.56, east: -323.43}, {north: -389.04, east: -304.75}]
  - name: village
    polygon: [{north: -79.71, east: -5.82}, {north: -134.35, east: 8.07}, {north: -149.56, east: -51.78}, {north: -94.92, east: -65.67}]
link: {delay: 180ms, loss: 0.03, ack_lies: 0.54}
steps:
  - at: 1m24.31s
    do: [bad_sample]
checker: true
limit: 17m36s
expect: {commands: [], altered_frames: some}
