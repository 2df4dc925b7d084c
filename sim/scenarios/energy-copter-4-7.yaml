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
cases:
  - {title: old names}
  - {title: new names, vehicle: {copter_4_7: true}}
