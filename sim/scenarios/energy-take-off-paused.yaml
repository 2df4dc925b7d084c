version: 1
title: A take-off that is short of energy is landed again, although it was paused over the pad
about: No return may be ordered during a take-off, so nothing else would stop the climb.
vehicle: {battery: {capacity_mah: 1800, resistance: 0.3, charge: 0.26}}
mission: [{north: 60, up: 70}, {north: 1500, up: 70}]
steps:
  - {when: {height_m: over 1}, do: pause}
  - {after: 4s, expect: {height_m: under 10}, do: select_mission}
  - {when: {action: land/energy_spent}, within: 20s}
expect: {landed_at: home, charge: over 0.14, heard: {Taken over: none}}
