version: 1
title: A restart drops a sag that was only half measured
about: Kept, it would make the pack look worn.
firmware: px4
seed: 2646080938
home: {lat: -62.98, lon: -12.73, height_amsl_m: 1206.34}
vehicle:
  speed_mps: 6.9
  payload_kg: 0.32
  high_drag: true
  battery: {capacity_mah: 1547, charge: 1, cells: 4, resistance: 0.23}
wind: {north: 2.16, east: 4.16}
mission: [{north: 24.01, east: 58.34, up: 37.07}, {north: 25.5, east: 0.98, up: 37.07}, {north: -31.2, east: 61.5, up: 37.07}, {north: 39.58, east: 13.29, up: 37.47}]
fence:
  - polygon: [{north: -31.54, east: -176.46}, {north: 88.93, east: -69.2}, {north: 101.76, east: 62.92}, {north: -34.4, east: 79.7}, {north: -118.78, east: -28.47}]
  - keep_out: true
    centre: {north: -96.6, east: -7.08}
    radius_m: 43.43
    in_file: true
  - keep_out: true
    centre: {north: 59.73, east: -23.31}
    radius_m: 28.09
link: {delay: 190ms, loss: 0.08, ack_loss: 0.29, ack_lies: 0.63}
steps:
  - at: 21.91s
    do: [kill_supervisor]
  - at: 22.5s
    do: [restart_supervisor]
  - {when: {logged: {"read the autopilot's mission": 1}}, within: 5s} # too soon for a download
checker: true
limit: 14m51s
expect: {logged: {after a restart: some}, heard: {part used: none}, commands: [], closest_m: over 10, landed_at: home}
