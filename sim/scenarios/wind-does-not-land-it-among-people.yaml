version: 1
title: A wind that only seems to put every site out of reach does not land the aircraft in a no-land area
no_land: {box: {south: 40, north: 2960, west: -3000, east: 3000}}
cases:
  - title: a gust
    firmware: px4
    vehicle: {high_drag: true}
    mission: [{north: 500, up: 40}, {north: 20, up: 40}]
    steps:
      - {when: {north_m: over 400}, within: 3m, do: {wind: {north: 12}}}
      - {after: 30s, do: {wind: {north: 3}}}
    expect: {first_action: return/energy, landed_at: home}
  - title: nor, with room to drift, anywhere else
    no_land: {box: {south: 2000, north: 2960, west: -3000, east: 3000}}
    firmware: px4
    vehicle: {high_drag: true}
    mission: [{north: 500, up: 40}, {north: 20, up: 40}]
    steps:
      - {when: {north_m: over 400}, within: 3m, do: {wind: {north: 12}}}
      - {after: 50s, do: {wind: {north: 3}}}
    expect: {first_action: return/energy, landed_at: home}
  - title: a tailwind to the destination, once the operator has overruled a return
    firmware: px4
    vehicle: {speed_mps: 15, high_drag: true, battery: {capacity_mah: 2400}}
    wind: {north: 8}
    mission: {north: 3000, up: 40}
    lands_at: {north: 3000}
    steps:
      - {when: {action: return/energy}, within: 3m}
      - {after: 5s, do: select_mission}
    expect: {landed_at: {north: 3000}}
