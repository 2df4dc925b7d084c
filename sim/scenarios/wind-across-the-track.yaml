version: 1
title: A crosswind a little over the limit is noticed from the tilt alone
vehicle: {speed_mps: 10}
mission: [{north: 200, up: 30}, {north: 200, east: 200, up: 30}, {north: 3000, east: 200, up: 30}]
config: {terrain.flat: true, weather.max_wind_mps: 5.5}
ends_in_flight: true
cases:
  - title: over the limit
    steps:
      - {when: {north_m: over 400}, within: 4m, do: {wind: {east: 8}}}
      - {when: {action: return/wind}, within: 70s}
  - title: under it
    steps:
      - {when: {north_m: over 400}, within: 4m, do: {wind: {east: 5}}}
      - {after: 70s}
    expect: {commands: []}
