version: 1
title: Diversion
about: Over half the charge is lost 1.5 km out. There is a landing zone 200 m away.
firmware: ardupilot
home: {height_amsl_m: 489}
vehicle:
  battery: {capacity_mah: 3000}
  failsafes: {battery: return, battery_at: 0.25}
  params: {ardupilot: {BATT_CRT_MAH: 300, BATT_FS_CRT_ACT: 1}} # and lands at 10%
mission: {north: 8000, up: 30}
landing_zones: {name: meadow, north: 1650, east: 130}
steps:
  - {when: {from_home_m: over 1500}, do: {lose_charge: 0.6}}
expect: {landed_at: {north: 1650, east: 130}, heard: {PAN-PAN: some}}
