version: 1
title: The way out of a no-land area shuns the side where the mission dips into a valley
about: With no terrain file, the descent there would take more than is left.
firmware: px4
seed: 1814435153
home: {lat: 49.28, lon: 42.75, height_amsl_m: 11.21}
vehicle:
  speed_mps: 7.91
  wind_estimate: true
  system_id: 76
  battery: {chemistry: li-ion, capacity_mah: 3558, charge: 1, cells: 4, resistance: 0.5, monitors: [{measures: parallel}, {measures: parallel}]}
hills: [{north: -37.26, east: -24.75, height_m: 78.2, width_m: 170}, {north: -180.02, east: -50.79, height_m: -46.57, width_m: 361.01, length_m: 535.41, bearing_deg: -60.94}, {north: -63.98, east: -112.51, height_m: 36.72, width_m: 254.98, length_m: 147.77, bearing_deg: -44.91}]
mission: [{north: -21.22, east: 7.53, up: 40.96}, {north: -42.43, east: 15.06, up: 40.96}, {north: -63.65, east: 22.59, up: 34.44}, {north: -84.86, east: 30.12, up: 14.64}, {north: -84.8, east: 1.33, up: 44.64}, {north: -84.74, east: -27.45, up: 44.64}, {north: -84.68, east: -56.24, up: 47.83}, {north: -58.53, east: -68.88, up: 48.06}, {north: -32.39, east: -81.51, up: 48.06}, {north: -6.24, east: -94.15, up: 59.58}]
fence:
  - polygon: [{north: 101.73, east: 34.54}, {north: 17.71, east: 99.28}, {north: -95.34, east: 68.61}, {north: -114.43, east: -57.43}, {north: -8.83, east: -118.35}, {north: 63.94, east: -51.21}]
    in_file: true
  - keep_out: true
    centre: {north: 58.04, east: -52.57}
    radius_m: 39.61
    in_file: true
no_land:
  - name: village
    polygon: [{north: -43.4, east: -79.49}, {north: -45.07, east: -28.21}, {north: -69.8, east: 20.13}, {north: -109.02, east: -16.06}, {north: -158.16, east: -60.57}, {north: -98.65, east: -95.3}]
steps:
  - at: 1m13s
    do: [{drain_to: 0.12}]
checker: true
expect: {action: land/no_site, no_land_m: over 0}
