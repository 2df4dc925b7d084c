version: 1
title: Over unknown ground a forced landing keeps to the track or the mission, and so needs no climb
about: The way out was flown at 120 m, which any other leg at that distance from home would have to climb to.
mission: [{up: 120}, {north: 1500, up: 120}, {north: 1500, east: 300, up: 25}, {north: 900, east: 300, up: 25}, {north: 100, east: 300, up: 25}]
no_land: [{name: village, box: {south: 1150, north: 1350, west: 100, east: 500}}]
vehicle: {battery: {capacity_mah: 6000}}
cases:
  - title: back the way it came
    steps: [{when: {east_m: over 290}, within: 10m}, {when: {north_m: under 1345}, do: {drain_to: 0.08}}]
    expect: {action: land/no_site, no_land_m: over 3, north_m: over 1350}
  - title: on along the mission
    steps: [{when: {east_m: over 290}, within: 10m}, {when: {north_m: under 1220}, do: {drain_to: 0.075}}]
    expect: {action: land/no_site, no_land_m: over 3, north_m: under 1150}
