version: 1
title: A landing that the operator aborts is no stop to stay at
about: Home is likely in reach, though not surely. The operator may have seen people on the pad.
vehicle: {battery: {capacity_mah: 2000, resistance: 0.5}}
mission: [{north: 500, up: 30, land: true}]
expect: {landed_at: home}
cases:
  - title: the aircraft returns
    steps:
      - {when: {north_m: over 490, height_m: under 25}, do: {drain_to: 0.3}}
      - {when: {height_m: under 5}, do: abort_landing}
    expect: {actions: [return/energy, continue/none], landed_at: home}
  - title: even after a restart
    steps:
      - {when: {north_m: over 490, height_m: under 25}, do: {drain_to: 0.3}}
      - {when: {height_m: under 5}, do: abort_landing}
      - {after: 1s, do: restart_supervisor}
