version: 1
title: A mission that can be finished is not landed because the way back along its track is too long
about: Its altitudes vary, so there may be hills, and a return would retrace it. The ceiling rules out the RTL.
firmware: px4
vehicle:
  speed_mps: 5.8
  battery: {capacity_mah: 1460, cells: 6, resistance: 0.42, earlier_flights: [{lands_with: 0.2, left_on: 1m}]}
  high_drag: true
  params: {px4: {GF_MAX_VER_DIST: 50}}
mission: [{north: 89, east: 123, up: 41}, {north: -153, east: -55, up: 41}, {north: -153, east: 245, up: 38}, {north: -135, east: 269, up: 36}, {north: 31, east: 178, up: 23}]
expect: {landed_at: home, heard: {MAYDAY: none}, logged: {behaves like an earlier one: some}, charge: under 0.5}
