version: 1
title: On a hill that nobody has told it of, a forced landing still leaves a no-land area
about: What is left would barely cover a descent to home's level, but the mission has climbed with the ground.
checker: true
vehicle: {speed_mps: 6}
mission: [{north: 100, up: 30}, {north: 300, up: 70}, {north: 500, up: 110}, {north: 900, up: 110}]
hills: [{north: 700, height_m: 75, width_m: 1400}]
no_land: [{name: village, box: {south: 570, north: 850, west: -300, east: 300}}]
steps: [{when: {north_m: over 575}, do: {drain_to: 0.095}}]
expect: {no_land_m: over 3, north_m: 540 to 570}
