version: 1
title: A failsafe return that is short of energy only for its wait flies on, and is landed over home
firmware: ardupilot
vehicle: {failsafes: {battery: return}, params: {ardupilot: {RTL_LOIT_TIME: 60000}}}
mission: {north: 3000, up: 20}
checker: true
steps:
  - {when: {from_home_m: over 200}, do: {drain_to: 0.11}}
  - {when: {state: failsafe}, within: 30s}
expect: {commands: [NAV_LAND], landed_at: home}
