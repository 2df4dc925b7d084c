version: 1
title: A pack is trusted further only while it behaves like one that an earlier flight showed to be sound
mission: {north: 5000, up: 30}
steps:
  - {when: {action: return/energy}, within: 5m}
checker: true
expect:
  landed_at: home
  actions: [return/energy, continue/none]
cases:
  - title: a like pack, which with no history would land with 40%
    vehicle: {battery: {capacity_mah: 1500, resistance: 0.4, earlier_flights: [{lands_with: 0.2, left_on: 1m}]}}
    expect: {charge: 0.18 to 0.35, logged: {behaves like an earlier one: 1}}
  - title: one with a fifth less
    vehicle: {battery: {capacity_mah: 1200, stated_mah: 1500, resistance: 0.4, earlier_flights: [{lands_with: 0.2, left_on: 1m, resistance: 1.25}]}}
    expect: {charge: over 0.21}
