version: 1
title: A mission is not ended by a return that would save next to nothing
about: The last leg leads a little further out, and then the mission comes home by itself.
vehicle: {speed_mps: 10, battery: {capacity_mah: 1050, resistance: 0.3}}
mission: [{north: 400, up: 30}, {north: 460, up: 30}]
checker: true
cases:
  - title: so it is finished
    expect: {commands: [], landed_at: home, charge: 0.35 to 0.5}
  - title: but one that goes on much further is turned back
    mission: [{north: 400, up: 30}, {north: 750, up: 30}]
    expect: {first_action: return/energy, landed_at: home, charge: over 0.35}
  - title: a slight detour on the way home is finished with its reserve, though not the factor
    vehicle: {battery: {capacity_mah: 2500}}
    config: {energy.return_factor: 2}
    mission: [{north: 1100, up: 30}, {north: 400, east: 200, up: 30}]
    steps:
      - {when: {north_m: over 1090}}
      - {when: {north_m: under 950}, do: {drain_to: 0.48}}
    expect: {first_action: return/energy, commands: [], landed_at: home}
