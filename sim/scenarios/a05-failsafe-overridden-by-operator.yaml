version: 1
title: Nothing is sent between an operator cancelling a failsafe and the new mode showing
about: short of energy, GPS dropout, go-to
firmware: px4
seed: 548863033
home: {lat: 44.12, lon: -172.68, height_amsl_m: 1128.61}
vehicle:
  speed_mps: 6.31
  system_id: 102
  battery: {capacity_mah: 1144, charge: 0.36, cells: 4, resistance: 0.36}
  failsafes: {battery: return, battery_at: 0.29}
wind: {north: 0.73, east: 2.95}
mission: [{north: 17.18, east: 37.78, up: 12.13}, {north: 54.42, east: 26.94, up: 12.13}]
fence:
  - centre: {north: -0.57, east: -2.75}
    radius_m: 105.62
steps:
  - at: 4.06s
    do: [{go_to: {north: -94.95, east: -163.5, up: 12.13}}]
  - at: 24.9s
    do: [gps_lost]
  - at: 27.61s
    do: [select_land]
  - at: 27.62s
    do: [gps_back]
checker: true
limit: 12m37s
