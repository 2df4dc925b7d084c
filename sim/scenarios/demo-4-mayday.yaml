version: 1
title: Mayday landing
about: The same, with no landing zone and the autopilot's battery action left at a warning.
firmware: px4
home: {height_amsl_m: 489}
vehicle: {battery: {capacity_mah: 3000}}
mission: {north: 8000, up: 30}
steps:
  - {when: {from_home_m: over 1500}, do: {lose_charge: 0.6}}
expect: {action: land/no_site, heard: {MAYDAY: some}}
