version: 1
title: A return that the wind puts out of reach is given up for a base that the same wind brings into reach
firmware: ardupilot
mission: {north: 6000, up: 40}
lands_at: {north: 6000}
wind: {north: 3}
vehicle: {speed_mps: 12, high_drag: true, wind_estimate: true, battery: {capacity_mah: 4000}}
steps: {when: {north_m: over 500}, within: 3m, do: {wind: {north: 9}}}
expect: {first_action: return/energy}
cases:
  - {title: over open ground, expect: {landed_at: {north: 6000}}}
  - title: but not across a town, as the wind may drop
    no_land: {name: town, box: {south: 1500, north: 5900, west: -3000, east: 3000}}
    steps: [{when: {north_m: over 500}, within: 3m, do: {wind: {north: 9}}}, {after: 2m, do: {wind: {}}}]
    expect: {landed_at: home}
