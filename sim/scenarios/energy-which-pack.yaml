version: 1
title: The pack that drives the motors is found, and read, with no setting
mission: {north: 20000, up: 30}
steps:
  - {when: {action: return/energy}, within: 20m, expect: {charge: 0.45 to 0.75}}
expect: {landed_at: home, heard: {MAYDAY: none, part used: none}}
cases:
  - {title: an avionics pack on the first monitor, vehicle: {battery: {monitors: [{measures: avionics}, {measures: pack}]}}}
  - {title: a second monitor left at its default, vehicle: {battery: {capacity_mah: 12000, monitors: [{measures: pack}, {measures: pack, capacity_unset: true}]}}, steps: [{when: {action: return/energy}, within: 40m, expect: {charge: 0.45 to 0.7, time_s: over 800}}]}
  - {title: ten cells reported of twelve, firmware: px4, vehicle: {battery: {cells: 12, capacity_mah: 1700, monitors: [{cells_reported: 10}]}}}
  - {title: no capacity set, firmware: px4, vehicle: {battery: {resistance: 2, monitors: [{capacity_unset: true}]}}}
