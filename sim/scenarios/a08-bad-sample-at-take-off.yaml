version: 1
title: One wild current at take-off does not set the scale of power
firmware: px4
seed: 3799413402
home: {lat: -20.45, lon: 84.25, height_amsl_m: 961.68}
vehicle:
  speed_mps: 9.36
  payload_kg: 0.62
  high_drag: true
  wind_estimate: true
  px4_1_17: true
  battery: {capacity_mah: 1457, charge: 1, cells: 6, resistance: 0.48}
mission: [{north: -12.46, east: 84.62, up: 20.53}, {north: 52.47, east: 89.57, up: 20.53}]
fence:
  - polygon: [{north: -141.4, east: 22.64}, {north: -63.36, east: -105.36}, {north: 119.78, east: 6.29}, {north: 41.74, east: 134.29}]
rally: [{north: 43.46, east: -16.93}]
link: {delay: 70ms, loss: 0.2, ack_lies: 0.81}
steps:
  - at: 6.31s
    do: [bad_sample]
    expect: {height_m: 1 to 15, from_home_m: under 2}
checker: true
limit: 12m54s
expect: {altered_frames: some, actions: [], closest_m: over 10, landed_at: home}
