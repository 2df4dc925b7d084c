version: 1
title: Fence approach
about: A mission leg at 10 m/s runs into the fence, 200 m out.
firmware: px4
home: {height_amsl_m: 489}
vehicle: {failsafes: {fence: hold}}
mission: {north: 400, up: 30}
fence: {box: {south: -100, north: 200, west: -100, east: 100}}
limit: 3m
expect: {closest_m: 10 to 20, landed_at: home}
