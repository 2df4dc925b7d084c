version: 1
title: On a link that loses frames, the first hold goes twice
about: The link is cut 120 ms after the first hold, so there is no time for a repeat.
firmware: ardupilot
seed: 2647635641
home: {lat: -13.28, lon: 170.5, height_amsl_m: 18.56}
vehicle:
  speed_mps: 12.71
  wind_estimate: true
  system_id: 33
  battery: {capacity_mah: 2092, charge: 1, cells: 4, resistance: 0.61}
  failsafes: {ground_station: return}
wind: {north: -5.67, east: -5.74}
mission: [{north: 281.25, east: -187.89, up: 22.54}, {north: -48.94, east: -126.95, up: 22.54}, {north: 62.98, east: -221.47, up: 22.54}]
fence:
  - polygon: [{north: -59.74, east: -277.82}, {north: 293.87, east: -164.71}, {north: 179.52, east: 192.74}, {north: -174.09, east: 79.63}]
link: {delay: 50ms, loss: 0.11}
steps:
  - when: {sent: {any: over 0}}
  - after: 120ms
    do: [{link: {cut: true}}]
    expect: {first_action: hold/fence, sent: {any: 2}}
  - after: 5.06s
    do: [{link: {delay: 50ms, loss: 0.11}}]
    expect: {position_gap_s: over 5}
checker: true
limit: 15m53s
expect: {closest_m: over 10, landed_at: home}
