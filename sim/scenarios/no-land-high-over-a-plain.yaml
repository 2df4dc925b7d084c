version: 1
title: A forced landing does not stake the pack on a hill that may not be there
about: The mission has climbed as if over a hill, but the ground is level. What is left covers only the descent.
vehicle: {speed_mps: 8}
mission: [{north: 60, up: 15}, {north: 400, up: 120}, {north: 900, up: 120}]
no_land: [{name: village, box: {south: 570, north: 850, west: -300, east: 300}}]
steps: [{when: {north_m: over 580}, do: {drain_to: 0.084}}]
expect: {no_land_m: under 0, heard: {above no-land area village: some}}
