version: 1
title: A failsafe that begins while a return hovers over home is given its ten seconds before we land
firmware: ardupilot
vehicle: {failsafes: {battery: return}, params: {ardupilot: {RTL_ALT_FINAL: 500}}}
mission: {north: 100, up: 20}
checker: true
steps:
  - {at: 3m, do: {drain_to: 0.12}}
  - {when: {state: failsafe}, within: 30s}
expect: {commands: [NAV_LAND], landed_at: home}
