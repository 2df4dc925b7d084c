version: 1
title: Home counts as a base while the autopilot's return would go to the far end
firmware: px4
seed: 2553483380
home: {lat: 15.47, lon: 97.07, height_amsl_m: 880.58}
vehicle:
  speed_mps: 14.72
  payload_kg: 0.29
  system_id: 139
  battery: {capacity_mah: 1011, charge: 1, cells: 12, resistance: 0.66}
  failsafes: {fence: land}
  params:
    px4:
      COM_DL_LOSS_T: 20
      NAV_DLL_ACT: 3
      RTL_RETURN_ALT: 56
      RTL_TYPE: 5
mission: [{north: 296.51, east: 45.64, up: 31.16}, {north: 507.68, east: 258.73, up: 35.87}, {north: 785.97, east: 370.76, up: 35.87}, {north: 1061.97, east: 488.34, up: 35.87}, {north: 1156.61, east: 613.32, up: 32.34}, {north: 1444.73, east: 696.9, up: 32.34}, {north: 1566.09, east: 797.62, up: 32.34}, {north: 1863.84, east: 834.35, up: 32.34}, {north: 2092.76, east: 1028.24, up: 32.34}, {north: 2367.57, east: 1148.57, up: 32.34}, {north: 2667.36, east: 1159.94, up: 32.34}, {north: 2940.95, east: 1283.02, up: 15.38}, {north: 3063.07, east: 1284.57, up: 15.38}, {north: 3130.51, east: 1321.65, up: 15.38}]
lands_at: {north: 3130.51, east: 1321.65}
fence:
  - polygon: [{north: -50.43, east: -132.9}, {north: -132.9, east: 50.43}, {north: 3070.92, east: 1491.64}, {north: 3153.38, east: 1308.31}]
rally: [{north: 2935.07, east: 1375.34}]
config:
  terrain.flat: "true"
checker: true
expect: {actions: [], landed_at: {north: 3130.51, east: 1321.65}}
