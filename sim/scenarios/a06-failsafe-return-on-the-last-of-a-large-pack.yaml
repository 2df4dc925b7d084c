version: 1
title: A failsafe's return that the last of a large pack will finish is not replaced by a landing
firmware: ardupilot
vehicle: {battery: {capacity_mah: 8000}, failsafes: {battery: return, battery_at: 0.1}}
mission: {north: 3000, up: 20}
config: {terrain.flat: true}
steps:
  - {when: {from_home_m: over 150}, do: {drain_to: 0.048}}
expect: {landed_at: home, commands: [], charge: under 0.03}
