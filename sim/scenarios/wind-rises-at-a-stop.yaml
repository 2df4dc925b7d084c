version: 1
title: A gale that rises while a load is dropped is still noticed
vehicle: {speed_mps: 10, payload_kg: 0.5}
mission: [{north: 300, up: 30}, {north: 300, east: 200, up: 30, land: true, drop_kg: 0.5}, {north: 2500, east: 200, up: 30}]
config: {terrain.flat: true, weather.max_wind_mps: 5.5}
steps:
  - {when: {east_m: over 190, height_m: under 0.5}, within: 4m}
  - {after: 2s, do: {wind: {east: 8.5}}}
  - {when: {action: return/wind}, within: 1m}
ends_in_flight: true
