version: 1
title: A take-off that is short of energy is ended, although it was paused over the pad
vehicle: {battery: {capacity_mah: 1800, resistance: 0.3, charge: 0.26}}
mission: [{north: 60, up: 70}, {north: 1500, up: 70}]
steps:
  - {when: {height_m: over 1}, do: pause}
  - {after: 4s, expect: {height_m: under 5}, do: select_mission}
cases:
  - title: Copter goes on with its take-off, in which no return may be ordered
    firmware: ardupilot
    expect: {first_action: land/energy_spent, landed_at: home, charge: over 0.14}
  - title: PX4 flies the rest of it as a waypoint
    firmware: px4
    expect: {first_action: return/energy, landed_at: home, charge: over 0.14}
