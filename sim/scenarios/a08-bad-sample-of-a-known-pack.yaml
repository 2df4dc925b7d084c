version: 1
title: One bad sample does not make a pack unlike the earlier ones
vehicle: {battery: {capacity_mah: 2400, resistance: 0.6, earlier_flights: [{lands_with: 0.2, left_on: 1m}]}}
mission: {north: 3000, up: 30}
steps:
  - {when: {logged: {behaves like an earlier one: 1}}, within: 1m}
  - {after: 10s, do: bad_sample}
  - {after: 20s}
ends_in_flight: true
expect: {altered_frames: 3, logged: {no longer seen to behave: 0}}
