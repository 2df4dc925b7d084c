version: 1
title: PX4 is not sent into a wind that it can only just stand against, and so still lands
firmware: px4
vehicle: {high_drag: true, wind_estimate: true}
mission: {north: 3000, up: 30}
expect: {sent: {NAV_RETURN_TO_LAUNCH: none}}
cases:
  - title: at the airspeed
    no_land: {name: town, box: {south: 450, north: 900, west: -3000, east: 3000}}
    steps: {when: {north_m: over 500}, within: 3m, do: {wind: {north: 10.2}}}
    expect: {no_land_m: over 0}
  - title: just over it
    no_land: {name: town, box: {south: 450, north: 900, west: -3000, east: 3000}}
    steps: {when: {north_m: over 500}, within: 3m, do: {wind: {north: 11}}}
    expect: {no_land_m: over 0}
  - title: across its course
    steps: {when: {north_m: over 250}, within: 3m, do: {wind: {east: 10.5}}}
