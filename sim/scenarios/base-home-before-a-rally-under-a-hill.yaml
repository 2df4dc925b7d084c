version: 1
title: A rally point that needs a long climb over a suspected hill does not end a flight that can still get home
firmware: ardupilot
vehicle: {speed_mps: 13, battery: {capacity_mah: 1500}}
mission: [{north: 560, up: 28}, {north: 700, up: 42}, {north: 850, up: 150}, {north: 1000, up: 150}, {north: 1200, up: 28}, {north: 2500, up: 28}]
rally: {north: 800, east: 40}
steps:
  - {when: {action: return/energy}, within: 5m, expect: {north_m: over 650}}
expect: {state: landed}
