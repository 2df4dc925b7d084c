version: 1
title: A hold that traffic avoidance kept back is dropped once the fence is clear again
firmware: ardupilot
vehicle: {params: {ardupilot: {AVD_ENABLE: 1, AVD_F_ACTION: 2, AVD_F_RCVRY: 1}}}
mission: [{north: 120, up: 15}, {north: 20, up: 15}]
fence: {in_file: true, box: {south: -200, north: 134, west: -200, east: 200}}
steps:
  - {when: {north_m: over 108}, do: {traffic: 8s}}
  - {when: {logged: {"withheld .A6": some}}, within: 4s}
  - {after: 12s}
ends_in_flight: true
expect: {commands: [], actions: [hold/fence, continue/none]}
