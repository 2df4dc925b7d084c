version: 1
title: A ground station never heard is only announced
home: {height_amsl_m: -20}
mission: {north: 3000, up: 30}
steps:
  - {do: [ground_station_lost, launch]}
  - {after: 1m}
ends_in_flight: true
expect:
  actions: []
  last_logged: No ground station heard
