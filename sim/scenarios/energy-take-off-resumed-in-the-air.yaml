version: 1
title: A take-off that is resumed away from home is not landed on the spot as one from the ground would be
vehicle: {battery: {capacity_mah: 1300, charge: 0.6, resistance: 0.3}}
mission: [{north: 60, up: 70}, {north: 2000, up: 70}]
steps:
  - {when: {height_m: over 3}, do: {go_to: {east: 300, up: 30}}}
  - {when: {action: return/energy}, within: 2m}
  - {after: 3s, do: select_mission}
  - {when: {height_m: over 62}, within: 40s, throughout: {heard: {MAYDAY: none}}}
ends_in_flight: true
expect: {heard: {Taken over: 1}}
