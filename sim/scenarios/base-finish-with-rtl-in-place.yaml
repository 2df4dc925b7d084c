version: 1
title: A mission is left to finish though the autopilot's return, which would land on the spot, costs less
firmware: px4
vehicle: {battery: {capacity_mah: 1500, resistance: 0.3}}
mission: {north: 400, up: 20}
lands_at: {north: 520}
checker: true
steps:
  - {do: {params: {RTL_TYPE: 5}}} # PX4 will not arm with this and no rally point
  - {when: {north_m: over 330}, do: {drain_to: 0.21}}
expect: {first_action: return/energy, sent: {any: none}, landed_at: {north: 520}}
