version: 1
title: On PX4, a capacity that happens to be Copter's default is believed
firmware: px4
seed: 410053441
vehicle:
  speed_mps: 6.64
  high_drag: true
  battery: {capacity_mah: 3300, monitors: [{measures: pack}, {measures: pack, capacity_unset: true}]}
mission: [{north: -170, east: 100, up: 38}, {north: 20, east: -20, up: 38}]
config: {terrain.flat: true}
expect: {commands: [], landed_at: home, charge: 0.5 to 0.83}
