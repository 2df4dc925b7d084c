version: 1
title: Energy is kept for the slow arrivals of a PX4 with a low jerk limit
firmware: px4
vehicle:
  battery: {capacity_mah: 2000, resistance: 0.4}
  params: {px4: {MPC_JERK_AUTO: 1, MPC_ACC_HOR: 6}}
fence: {keep_out: true, in_file: true, box: {south: 100, north: 200, west: -100, east: 150}}
mission: [{east: 200, up: 20}, {north: 300, east: 200, up: 20}, {north: 300, up: 20}, {north: 5000, up: 20}]
config: {terrain.flat: true}
expect: {first_action: return/energy, repositions: some, landed_at: home, charge: over 0.15}
