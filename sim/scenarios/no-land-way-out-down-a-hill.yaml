version: 1
title: A forced landing that only a hill can save does not fly down that hill to leave a no-land area
vehicle: {speed_mps: 11, battery: {capacity_mah: 3400}}
wind: {north: -3}
hills: {north: 300, height_m: 150, width_m: 400}
mission: [{north: 100, up: 30}, {north: 200, up: 130}, {north: 270, up: 180}, {north: 330, up: 180}, {north: 400, up: 130}, {north: 470, up: 40}, {north: 700, up: 30}]
lands_at: {north: 1500}
no_land: {name: village, centre: {north: 270}, radius_m: 200}
steps:
  - {when: {north_m: over 310}, within: 5m, do: {drain_to: 0.13}}
expect: {north_m: under 360, charge: over 0.03}
