version: 1
title: A go-to beyond the point of no return is not taken for a program, against which only home would count
firmware: ardupilot
vehicle: {speed_mps: 10, battery: {capacity_mah: 1700, resistance: 0.4}}
mission: {north: 1500, up: 30}
lands_at: {north: 1500}
link: {delay: 100ms}
steps:
  - {when: {north_m: over 1250}, do: {go_to: {north: 1400, east: 30, up: 30}}}
  - {when: {east_m: over 20}, within: 30s, do: select_mission}
expect: {actions: [], heard: {Past the point of no return: some}, landed_at: {north: 1500}}
