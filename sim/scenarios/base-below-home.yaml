version: 1
title: Copter's own terrain data shows that the destination lies far below home
about: Below home it sinks at its landing speed, for longer than the pack would last. The mission gives no altitude for the landing.
firmware: ardupilot
vehicle: {terrain_data: true, battery: {capacity_mah: 1300, resistance: 0.4}}
hills: {north: 1500, height_m: -120, width_m: 1500}
mission: {north: 1500, up: 40}
lands_at: {north: 1500}
checker: true
expect: {first_action: return/energy, landed_at: home, charge: over 0.15}
