version: 1
title: Firmware older than we support is only observed
mission: {north: 400, up: 15}
fence: {in_file: true, box: {south: -200, north: 200, west: -200, east: 200}}
steps:
  - {when: {north_m: over 220}, within: 1m}
ends_in_flight: true
expect:
  commands: []
  heard: {"Firmware is too old: observing only": 1, "Fence ahead: would hold": 1}
cases:
  - {firmware: px4, vehicle: {firmware_version: 1.14.3}}
  - {firmware: ardupilot, vehicle: {firmware_version: 4.1.5}}
