version: 1
title: The way to a base climbs over a hill that a later leg of the mission climbs over
about: There is no terrain file, and the flight so far has been low.
vehicle: {speed_mps: 10}
hills: {north: 1500, east: 150, height_m: 60, width_m: 240}
mission: [{north: 1500, up: 25}, {north: 2400, up: 25}, {north: 2400, east: 150, up: 85}, {north: 1200, east: 150, up: 85}]
landing_zones: [{name: depot, north: 1500, east: 300, base: true}]
config: {ground_station.timeout: 3s}
checker: true
steps: {when: {north_m: over 1440}, do: ground_station_lost}
expect: {first_action: return/ground_station, landed_at: {north: 1500, east: 300}, lowest_agl_m: over 10}
