version: 1
title: The pack fails over the village
about: The village reaches from 1,350 to 1,650 m east of home.
plan: delivery.plan
vehicle: {battery: {capacity_mah: 12000}}
steps:
  - {when: {east_m: over 1400}, do: {drain_to: 0.07}}
expect: {action: land/no_site, east_m: under 1340}
