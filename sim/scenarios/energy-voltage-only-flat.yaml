version: 1
title: With voltage alone, a take-off on a nearly flat pack is landed again
about: The pack holds about a minute, less than it takes to measure its rate of fall and land.
firmware: ardupilot
seed: 3805197272
home: {lat: 47.37, lon: 179.9995, height_amsl_m: 586.82}
vehicle:
  speed_mps: 12.42
  battery: {capacity_mah: 763, charge: 0.26, cells: 6, sensors: voltage, resistance: 0.21}
wind: {north: 1.77, east: 2.25}
mission: [{north: 51.08, east: -34.61, up: 42.57}, {north: 65.85, east: -6.36, up: 42.57}, {north: -3.48, east: -36.06, up: 42.57}]
fence:
  - centre: {north: -18.83, east: -90.03}
    radius_m: 188.3
  - keep_out: true
    centre: {north: -46.78, east: -70.65}
    radius_m: 23.83
  - keep_out: true
    polygon: [{north: 95.19, east: -4.87}, {north: 92.15, east: -33.09}, {north: 107.28, east: -52.34}, {north: 125.18, east: -71.31}, {north: 144, east: -52.42}, {north: 154.49, east: -38.45}, {north: 155.61, east: -20.11}, {north: 148.73, east: 5.83}, {north: 122.37, east: 1.91}]
rally: [{north: -4.73, east: -69.98}]
config:
  fence.ceiling_m: "64.89"
checker: true
limit: 13m23s
expect: {action: land/energy_spent}
