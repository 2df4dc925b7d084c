version: 1
title: A hold that we begin later is not kept until the pack is empty
about: The operator overrules a landing for energy, and sends the aircraft at the fence. Once it is held it is ours again.
vehicle: {battery: {capacity_mah: 2000, resistance: 0.5}}
mission: {north: 5000, up: 20}
fence: {keep_out: true, in_file: true, box: {south: 900, north: 1200, west: 150, east: 300}}
steps:
  - {when: {north_m: over 1000}, do: {drain_to: 0.16}}
  - {when: {action: land/no_site}, within: 10s}
  - {after: 3s, do: {go_to: {north: 1050, east: 200, up: 20}}}
  - {when: {action: hold/fence}, within: 40s}
  - {when: {sent: {NAV_LAND: some}}, within: 5s}
checker: true
expect: {state: landed, charge: over 0.03}
