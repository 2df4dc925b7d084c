version: 1
title: Fence approach
about: A mission leg at 10 m/s runs into a notch in the fence, 200 m out. Both its ends are legal.
firmware: px4
home: {height_amsl_m: 489}
vehicle: {failsafes: {fence: hold}}
mission: {north: 400, up: 30}
fence:
  polygon:
    - {north: -100, east: -100}
    - {north: 450, east: -100}
    - {north: 450, east: 100}
    - {north: 300, east: 100}
    - {north: 300, east: -50}
    - {north: 200, east: -50}
    - {north: 200, east: 100}
    - {north: -100, east: 100}
limit: 3m
expect: {closest_m: 10 to 20, landed_at: home}
