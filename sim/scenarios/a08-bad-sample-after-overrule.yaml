version: 1
title: One bad sample holds nothing while an overruled return is still due
about: near the buffer, near the energy margin, bad sample, pilot takes over
firmware: ardupilot
seed: 660944919
home: {lat: -2.72, lon: -37.1, height_amsl_m: 2252.38}
vehicle:
  speed_mps: 8.03
  wind_estimate: true
  battery: {capacity_mah: 763, charge: 0.78, cells: 6, resistance: 0.32}
wind: {north: 0.47, east: 1.38}
mission: [{north: 76.67, east: 176.48, up: 24.37}, {north: 147.25, east: 93.28, up: 24.37}, {north: -134.6, east: -9.47, up: 24.37}]
fence:
  - polygon: [{north: -142.9, east: 200.04}, {north: -153.04, east: -39.1}, {north: 155.09, east: -52.16}, {north: 165.23, east: 186.98}]
steps:
  - at: 58.57s
    do: [pilot_takes_over]
  - at: 1m16.55s
    do: [select_mission]
  - at: 1m53.02s
    do: [bad_sample]
checker: true
limit: 16m20s
