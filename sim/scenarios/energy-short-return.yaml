version: 1
title: A short return is not overpriced
about: near the buffer, near the energy margin
firmware: px4
seed: 1718738782
home: {lat: 63.4, lon: -156.99, height_amsl_m: 15.97}
vehicle:
  speed_mps: 13.41
  wind_estimate: true
  px4_1_17: true
  battery: {capacity_mah: 763, charge: 0.76, cells: 6, resistance: 0.32}
  failsafes: {fence: return, ground_station: return}
wind: {north: 5.57, east: -2.88}
mission: [{north: -46.84, east: 84.39, up: 31.86}, {north: -49.68, east: -83.16, up: 31.86}, {north: 17.29, east: -94.7, up: 24.08}]
fence:
  - centre: {north: -2.16, east: -0.66}
    radius_m: 110.94
    in_file: true
config:
  fence.ceiling_m: "41.73"
checker: true
limit: 13m47s
expect: {closest_m: over 10, highest_m: under 37.2, landed_at: home}
cases:
  - title: so the mission is flown to its end
    steps:
      - {when: {published: {FW_MARGIN: under 20}}, within: 90s}
    expect:
      commands: []
      heard: {"turning back in [12]?[0-9] s": some}
      charge: 0.32 to 0.42
  - title: its price at full speed, away from home
    steps:
      - {when: {east_m: under -30}, do: {drain_to: 0.45}}
      - {when: {logged: {"RETURN for energy.* the return needs 4[0-9] to": 1}}, within: 3s}
