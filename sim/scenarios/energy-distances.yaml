version: 1
title: Near home and far from it, the aircraft lands with its reserve
about: It hovers at each distance until we turn it back. The charge asked for is 30 s of hover.
sources:
  - https://github.com/ArduPilot/ardupilot/issues/2390
home: {height_amsl_m: -20}
expect:
  landed_at: home
  first_action: return/energy
cases:
  - title: 0.2 km
    vehicle: {battery: {capacity_mah: 2500}}
    mission: {north: 300, up: 30}
    steps: {when: {north_m: over 150}, do: {go_to: {north: 200, up: 30}}}
    expect: {charge: over 0.05}
  - title: 2 km
    vehicle: {battery: {capacity_mah: 5000}}
    mission: {north: 2100, up: 30}
    steps: {when: {north_m: over 1950}, do: {go_to: {north: 2000, up: 30}}}
    expect: {charge: over 0.025}
  - title: 5 km
    vehicle: {battery: {capacity_mah: 10000}}
    mission: {north: 5100, up: 30}
    steps: {when: {north_m: over 4950}, do: {go_to: {north: 5000, up: 30}}}
    expect: {charge: over 0.0125}
