version: 1
title: Copter 4.7's parameters are read
home: {height_amsl_m: -20}
firmware: ardupilot
vehicle: {speed_mps: 5, battery: {capacity_mah: 1500}}
mission: {north: 3000, up: 30}
steps:
  - {when: {action: return/energy}, within: 10m}
ends_in_flight: true
agree: {north_m: 1}
expect:
  north_m: 450 to 510
cases:
  - {title: old names, vehicle: {firmware_version: 4.6.3}, expect: {logged: {'firmware version 4\.6': 1}}}
  - {title: new names, vehicle: {copter_4_7: true}, expect: {logged: {'firmware version 4\.7': 1}}}
