version: 1
title: Retries are bounded, announced, and never end in a landing
home: {height_amsl_m: 0}
vehicle: {battery: {capacity_mah: 20000}}
mission: {north: 3000, up: 30}
steps:
  - {when: {from_home_m: over 100}, do: [ignore_commands: all, gps_error_m: 7]}
  - {after: 3m}
ends_in_flight: true
expect:
  sent: {any: 30, NAV_LAND: none} # 15 holds, and then 15 returns
  heard: {"did not obey: hold": some, "did not obey: return": some}
