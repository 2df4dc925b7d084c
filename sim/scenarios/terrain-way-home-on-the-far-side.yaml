version: 1
title: When the short way round a keep-out meets a hill above the ceiling, the return goes back as it came
firmware: ardupilot
hills: {north: 400, east: 250, height_m: 90, width_m: 240}
hills_known: true
config: {fence.ceiling_m: 100}
mission: [{east: -400, up: 30}, {north: 800, east: -400, up: 30}, {north: 800, east: 100, up: 30}, {north: 2400, east: 100, up: 30}]
fence: {keep_out: true, in_file: true, box: {south: 350, north: 450, west: -350, east: 200}}
steps: {when: {north_m: over 1000}, within: 5m, do: ground_station_lost}
expect: {first_action: return/ground_station, landed_at: home, heard: {No legal route: 0}}
