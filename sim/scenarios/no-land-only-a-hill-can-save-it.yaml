version: 1
title: A forced landing that could not get down to home's level counts on a hill, and leaves the no-land area
vehicle: {speed_mps: 8}
mission: [{north: 100, up: 30}, {north: 300, up: 110}, {north: 500, up: 170}, {north: 900, up: 170}]
hills: [{north: 700, height_m: 135, width_m: 1400}]
no_land: [{name: village, box: {south: 570, north: 850, west: -300, east: 300}}]
steps: [{when: {north_m: over 580}, do: {drain_to: 0.08}}]
expect: {no_land_m: over 3, heard: {MAYDAY battery: some}}
