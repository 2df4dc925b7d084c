version: 1
title: Earlier flights vouch for nothing once a dead monitor could not show them to be wrong
vehicle: {battery: {capacity_mah: 2400, stated_mah: 3000, resistance: 0.6, earlier_flights: [{lands_with: 0.2, left_on: 1m, resistance: 1.2}]}}
mission: {north: 20000, up: 30}
steps:
  - {at: 25s, do: {monitor_dies: silent}, only: px4}
  - {at: 26s, do: {monitor_dies: frozen}, only: ardupilot}
  - {when: {action: return/energy}, within: 10m}
expect: {landed_at: home, charge: over 0.18, heard: {Battery monitor lost: some}}
