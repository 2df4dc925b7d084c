version: 1
title: Earlier flights count for less when a pack takes off half used, where its voltage hides its wear
vehicle: {battery: {capacity_mah: 4000, stated_mah: 5000, charge: 0.55, earlier_flights: [{lands_with: 0.2, left_on: 1m, resistance: 1.3}]}}
mission: {north: 20000, up: 30}
steps: [{when: {action: return/energy}, within: 10m}]
expect: {landed_at: home, charge: over 0.09, logged: {behaves like an earlier one: some}}
