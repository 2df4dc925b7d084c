version: 1
title: A fence of many items is read before it is reached, over a slow link that loses frames
about: through the fence, poor link, after the first command, ground station lost
firmware: ardupilot
seed: 2203868036
home: {lat: 43.93, lon: 125.14, height_amsl_m: 16.17}
vehicle:
  speed_mps: 8.34
  wind_estimate: true
  battery: {capacity_mah: 763, charge: 0.91, cells: 6, resistance: 0.35}
  failsafes: {fence: hold}
wind: {north: 2.83, east: 2.6}
mission: [{north: 72.47, east: 51.63, up: 26.95}]
fence:
  - polygon: [{north: 40.68, east: -138.37}, {north: 104.24, east: -181.74}, {north: 171.34, east: -143.03}, {north: 224.51, east: -75.4}, {north: 215.5, east: 14.5}, {north: 122.79, east: 32.76}, {north: 69.34, east: 89.4}, {north: 12.97, east: 36.54}, {north: -26.89, east: -6.25}, {north: -44.51, east: -65.51}, {north: 1.99, east: -106.24}]
  - keep_out: true
    centre: {north: 14.69, east: 90.4}
    radius_m: 42.49
  - keep_out: true
    polygon: [{north: 67.74, east: 48.26}, {north: 40.49, east: 69.97}, {north: 13.65, east: 36.27}, {north: 40.9, east: 14.56}]
landing_zones:
  - name: meadow
    north: 53.99
    east: -1.46
link: {delay: 290ms, jitter: 110ms, loss: 0.17}
steps:
  - when: {logged: {"fence: 16 items": 1}}
    expect: {from_home_m: under 3, lost_frames: over 50}
  - when: {sent: {any: over 0}}
  - after: 3.39s
    do: [ground_station_lost]
  - after: 25.02s
    do: [ground_station_back]
checker: true
limit: 12m27s
expect:
  first_action: hold/fence
  action: return/ground_station
  closest_m: over 10
  landed_at: home
