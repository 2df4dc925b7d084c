version: 1
title: The take-off from a stop does not hide that the mission ends at a base close by
about: A return by our legs would first climb to the return height, and that has no margin.
firmware: px4
vehicle: {speed_mps: 5, payload_kg: 0.27, battery: {capacity_mah: 1372, charge: 0.72, cells: 4, resistance: 0.29}}
mission: [{north: -6, east: -75, up: 29, land: true, drop_kg: 0.27}, {north: 30, east: -93, up: 22}]
lands_at: {north: 30, east: -93}
expect: {commands: [], landed_at: {north: 30, east: -93}}
