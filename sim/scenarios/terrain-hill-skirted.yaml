version: 1
title: A mission that follows the foot of a hill shows it, however little it climbs
about: The return is for energy, so the way round is flown only if energy was kept for it. The straight way crosses the summit.
vehicle: {battery: {capacity_mah: 1300, resistance: 0.3}}
hills: {north: 200, east: 200, height_m: 110, width_m: 420}
mission:
  - {north: 100, up: 30}
  - {north: 150, up: 30}
  - {north: 200, up: 35}
  - {north: 250, up: 30}
  - {north: 420, up: 30}
  - {north: 420, east: 150, up: 30}
  - {north: 420, east: 200, up: 34}
  - {north: 420, east: 250, up: 30}
  - {north: 420, east: 1500, up: 30}
expect: {first_action: return/energy, landed_at: home, lowest_agl_m: over 15, charge: over 0.1}
