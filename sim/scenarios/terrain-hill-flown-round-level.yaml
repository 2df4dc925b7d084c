version: 1
title: A return that can afford it keeps to the track of a level mission
about: Nothing hints at the hill, as the mission goes round its foot at one altitude. The straight way home crosses the summit.
mission: [{north: 300, up: 30}, {north: 300, east: 600, up: 30}, {north: 300, up: 30}]
steps:
  - {when: {east_m: over 200}, do: ground_station_lost}
expect: {action: return/ground_station, landed_at: home, lowest_agl_m: over 15}
cases:
  - title: the ground is unknown
    hills: {north: 150, east: 150, height_m: 90, width_m: 260}
  - title: a return for energy does too, where that leaves the reserve
    vehicle: {battery: {capacity_mah: 1700, resistance: 0.3}}
    hills: {north: 450, east: 150, height_m: 90, width_m: 260}
    mission: [{north: 450, up: 30}, {north: 3050, east: 1500, up: 30}]
    steps: {when: {action: return/energy}, within: 10m}
    expect: {action: return/energy, charge: over 0.1}
  - title: ground that is stated to be flat is crossed by RTL
    config: {terrain.flat: true}
    expect: {commands: [NAV_RETURN_TO_LAUNCH]}
  - title: so is the ground between a survey's lines
    mission: [{north: 150, up: 30}, {north: 150, east: 25, up: 30}, {east: 25, up: 30}, {east: 50, up: 30}, {north: 150, east: 50, up: 30}, {north: 150, east: 400, up: 30}]
    steps:
      - {when: {east_m: over 45, north_m: over 20}, do: ground_station_lost}
    expect: {commands: [NAV_RETURN_TO_LAUNCH]}
