version: 1
title: A return that we begin later is not flown on until the pack is empty
about: The operator overrules a landing for energy, and is then lost. The aircraft is ours again, and no site is in reach.
vehicle: {battery: {capacity_mah: 2000, resistance: 0.5}}
mission: {north: 5000, up: 20}
steps:
  - {when: {north_m: over 1000}, do: {drain_to: 0.16}}
  - {when: {action: land/no_site}, within: 10s}
  - {after: 3s, do: {go_to: {north: 1200, up: 20}}}
  - {after: 3s, do: ground_station_lost}
checker: true
expect: {state: landed, charge: over 0.03}
