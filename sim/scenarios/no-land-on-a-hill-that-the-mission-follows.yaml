version: 1
title: A forced landing counts on the hill that the mission follows, and so can leave a no-land area
about: There is no terrain file. A descent to home's level would take all of the energy, but the ground is 120 m higher.
vehicle: {battery: {capacity_mah: 3000, resistance: 0.5}}
hills: {north: 900, height_m: 120, width_m: 1600}
mission:
  - {north: 100, up: 30}
  - {north: 300, up: 50}
  - {north: 500, up: 92}
  - {north: 700, up: 134}
  - {north: 900, up: 150}
  - {north: 1100, up: 134}
  - {north: 1300, up: 92}
no_land: {name: village, box: {south: 700, north: 960, west: -300, east: 300}}
steps:
  - {when: {north_m: over 880}, within: 5m, do: {drain_to: 0.157}}
expect: {no_land_m: over 0, charge: over 0.03, heard: {MAYDAY: some}}
