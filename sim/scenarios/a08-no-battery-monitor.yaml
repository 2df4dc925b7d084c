version: 1
title: Having no battery monitor is said once
home: {height_amsl_m: 2500}
vehicle: {battery: {sensors: none}}
mission: {north: 3000, up: 30}
steps:
  - {when: {from_home_m: over 1500}}
ends_in_flight: true
expect:
  heard: {Energy cannot be judged: 1}
  actions: []
