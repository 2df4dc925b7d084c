version: 1
title: Battery runs low
about: The mission goes further than the pack can. The autopilot's failsafe returns at 25%.
firmware: ardupilot
home: {height_amsl_m: 489}
vehicle:
  battery: {capacity_mah: 3000}
  failsafes: {battery: return, battery_at: 0.25}
  params: {ardupilot: {BATT_CRT_MAH: 300, BATT_FS_CRT_ACT: 1}} # and lands at 10%
mission: {north: 8000, up: 30}
expect: {first_action: return/energy, landed_at: home, time_s: under 700}
