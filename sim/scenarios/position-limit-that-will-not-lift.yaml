version: 1
title: A mission that keeps our speed limit is not left to finish on low energy
firmware: ardupilot
vehicle: {speed_mps: 15, battery: {capacity_mah: 2200}}
mission: {north: 2500, up: 30}
lands_at: {north: 2500}
link: {loss: 0.2}
steps:
  - {when: {north_m: over 200}, within: 2m, do: {gps_error_m: 4}}
  - {after: 20s, do: {ignore_commands: [DO_CHANGE_SPEED]}}
expect: {action: return/energy, landed_at: {north: 2500}}
