version: 1
title: Energy is kept for the hill that a terrain-following RTL climbs over
firmware: ardupilot
vehicle:
  terrain_data: true
  battery: {capacity_mah: 2200, resistance: 0.4}
  params: {ardupilot: {RTL_ALT_TYPE: 1, FENCE_ALT_MAX: 1000}}
hills: {north: 200, height_m: 130, width_m: 340}
mission: [{east: 250, up: 40}, {north: 450, east: 250, up: 40}, {north: 450, up: 40}, {north: 5000, up: 40}]
expect: {first_action: return/energy, landed_at: home, charge: over 0.15, highest_m: over 150}
cases:
  - {title: by a terrain file, hills_known: true}
  - {title: by Copter's own data}
