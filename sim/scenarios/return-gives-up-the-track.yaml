version: 1
title: A return along the track gives way to RTL
about: The small hill only keeps Copter from taking the ground for level.
hills: {north: -600, height_m: 5, width_m: 100}
mission: [{north: 400, up: 30}, {north: 400, east: 900, up: 30}, {north: 400, up: 30}]
checker: true
expect: {landed_at: home}
cases:
  - title: when the wind takes its margin
    firmware: px4
    vehicle: {high_drag: true, battery: {charge: 0.9}}
    steps:
      - {when: {east_m: over 400}, within: 5m, do: ground_station_lost}
      - {when: {action: return/ground_station}}
      - {after: 10s, do: {wind: {east: 8}}}
      - {when: {north_m: under 380}, within: 90s, expect: {east_m: over 300}}
  - title: when the aircraft does not take its legs
    steps:
      - {when: {east_m: over 200}, within: 5m, do: [ground_station_lost, {ignore_commands: [DO_REPOSITION]}]}
      - {when: {action: return/ground_station}}
      - {when: {north_m: under 380}, within: 40s}
