version: 1
title: A take-off that is already short of energy is landed again
about: Climbing on would leave nothing for the loss of charge that follows.
firmware: px4
seed: 162223100
home: {lat: 31.72, lon: -172.86, height_amsl_m: 2481.69}
vehicle:
  speed_mps: 10.04
  payload_kg: 0.19
  wind_estimate: true
  px4_1_17: true
  battery: {capacity_mah: 1303, charge: 0.28, cells: 4, resistance: 0.33}
mission: [{north: -22.57, east: 27.3, up: 40.68}, {north: 13.73, east: 88.73, up: 18.04}, {north: -34.94, east: 25.43, up: 38.52}]
fence:
  - polygon: [{north: -56.46, east: -183.97}, {north: 118.18, east: -134.33}, {north: 39.01, east: 144.23}, {north: -135.63, east: 94.59}]
    in_file: true
  - keep_out: true
    centre: {north: -79.72, east: 66.56}
    radius_m: 28.58
    in_file: true
link: {delay: 140ms, jitter: 130ms, ack_loss: 0.75, ack_lies: 0.53}
steps:
  - {when: {action: land/energy_spent}, within: 12s}
  - {after: 3s, expect: {height_m: over 5, charge: 0.2 to 0.28}, do: {lose_charge: 0.08}}
checker: true
limit: 14m3s
expect:
  highest_m: under 20 # of a climb to 40 m
  charge: 0.05 to 0.12
  landed_at: home
