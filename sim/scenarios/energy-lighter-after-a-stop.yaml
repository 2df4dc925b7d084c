version: 1
title: The power is learnt again after a stop, so a lighter aircraft is not turned back
firmware: ardupilot
seed: 1448105949
home: {lat: -44.72, lon: 170.5, height_amsl_m: 25.91}
vehicle:
  speed_mps: 11.88
  payload_kg: 0.47
  copter_4_7: true
  battery: {capacity_mah: 932, charge: 1, cells: 12, resistance: 0.37}
  failsafes: {battery: return, battery_at: 0.1}
wind: {north: 1.53, east: 0.9}
mission: [{north: 238.91, east: 138.2, up: 35.29}, {north: 361.59, east: 166.21, up: 35.29}, {north: 521.08, east: 254.27, up: 27.1}, {north: 662.86, east: 369.97, up: 27.1}, {north: 774.34, east: 474.76, up: 27.1}, {north: 1251.91, east: 816.19, up: 27.1, land: true, drop_kg: 0.47}, {north: 927.23, east: 521.77, up: 27.1}, {north: 1123.26, east: 675.31, up: 27.1}, {north: 1191.51, east: 707.82, up: 27.1}, {north: 1237, east: 736.42, up: 27.1}, {north: 1418.89, east: 910.84, up: 27.1}, {north: 1580.42, east: 1096.37, up: 27.1}, {north: 1771.39, east: 1135.97, up: 27.1}, {north: 1977.97, east: 1250.02, up: 27.1}, {north: 2121.14, east: 1348.91, up: 27.1}, {north: 2237.46, east: 1452.85, up: 27.1}, {north: 2325, east: 1493.47, up: 27.1}, {north: 2358.31, east: 1510.36, up: 27.1}, {north: 2443.08, east: 1663.21, up: 27.1}]
lands_at: {north: 2443.08, east: 1663.21}
fence:
  - polygon: [{north: -31.87, east: -174.2}, {north: -174.2, east: 31.87}, {north: 2444.34, east: 1840.48}, {north: 2586.67, east: 1634.41}]
rally: [{north: 1995.21, east: 1352.27}]
config:
  fence.ceiling_m: "57.81"
  terrain.flat: "true"
link: {delay: 150ms, jitter: 40ms, loss: 0.08, ack_lies: 0.27}
checker: true
expect: {commands: [], landed_at: {north: 2443.08, east: 1663.21}}
