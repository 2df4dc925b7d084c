version: 1
title: A pack with a fifth less than is stated still turns back with the whole margin
vehicle: {battery: {capacity_mah: 2000, stated_mah: 2480, resistance: 0.5}}
mission: {north: 5000, up: 30}
steps:
  - {when: {action: return/energy}, within: 5m, expect: {north_m: 1500 to 2200}} # and no sooner than it must
checker: true
expect:
  landed_at: home
  actions: [return/energy, continue/none]
  charge: over 0.15
