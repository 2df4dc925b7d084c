version: 1
title: A forced landing may use half of a pack's last 2% to get out of a no-land area
vehicle: {speed_mps: 10, battery: {capacity_mah: 12000, earlier_flights: [{lands_with: 0.2}]}}
mission: {north: 2000, up: 25}
config: {terrain.flat: true}
no_land: {name: village, box: {south: 600, north: 1200, west: -600, east: 50}}
checker: true
steps: {when: {north_m: over 800}, do: {drain_to: 0.04}}
expect: {heard: {MAYDAY: some}, no_land_m: over 2, charge: over 0.01}
