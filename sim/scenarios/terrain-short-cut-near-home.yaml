version: 1
title: Close to home, a return over unknown ground climbs and goes straight rather than back round the whole track
vehicle: {speed_mps: 10}
mission: [{north: 150, up: 45}, {north: 150, east: 120, up: 20}, {north: -60, east: 120, up: 20}, {north: -60, east: -600, up: 20}]
config: {ground_station.timeout: 3s}
checker: true
steps:
  - {when: {north_m: under -50, east_m: under 75}, do: ground_station_lost}
  - {when: {action: return/ground_station}, within: 10s}
  - {when: {from_home_m: under 3}, within: 70s, throughout: {from_home_m: under 100}}
expect: {landed_at: home}
