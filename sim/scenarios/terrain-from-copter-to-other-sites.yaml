version: 1
title: Copter's terrain data is asked for the way to a base or a diversion's site too
firmware: ardupilot
vehicle: {speed_mps: 10, terrain_data: true}
hills: {north: 1800, east: 250, height_m: 70, width_m: 300}
mission: {north: 2500, up: 30}
checker: true
expect: {landed_at: {north: 1800, east: 500}, lowest_agl_m: over 10}
cases:
  - title: a return to a base
    landing_zones: {name: depot, north: 1800, east: 500, base: true}
    config: {ground_station.timeout: 3s}
    steps: {when: {north_m: over 1750}, do: ground_station_lost}
  - title: a diversion
    landing_zones: {name: meadow, north: 1800, east: 500}
    steps: {when: {north_m: over 1750}, do: {drain_to: 0.2}}
