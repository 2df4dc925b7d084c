version: 1
title: A 10 m/s survey 15 m inside the fence is left alone
home: {height_amsl_m: 488}
vehicle: {speed_mps: 10}
mission: [{north: 200, east: 0, up: 15}, {north: 200, east: 20, up: 15}, {north: 0, east: 20, up: 15}, {north: 0, east: 40, up: 15}, {north: 200, east: 40, up: 15}]
fence: {box: {south: -15, north: 215, west: -15, east: 55}}
expect:
  landed_at: home
  actions: []
  closest_m: 13 to 16
cases:
  - {title: calm}
  - {title: crosswind, wind: {east: 5}}
  - {title: wind along the lanes, wind: {north: 7}}
  - {title: still gaining speed between lanes on a slow link, firmware: px4, link: {delay: 150ms}}
