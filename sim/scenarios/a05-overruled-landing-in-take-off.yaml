version: 1
title: A take-off that the pilot has saved from a landing is not landed again when the mission resumes
vehicle: {battery: {capacity_mah: 1150, charge: 0.3, resistance: 0.3}}
mission: {north: 2000, up: 50}
steps:
  - {when: {action: land/energy_spent}, within: 20s, do: pilot_takes_over}
  - {after: 12s, do: select_mission}
  - {after: 5s, throughout: {sent: {any: none}}}
ends_in_flight: true
expect: {logged: {taken over in manual mode: 1}}
