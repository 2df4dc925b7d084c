version: 1
title: Our own legs round a keep-out follow the track, and not a shorter way over unknown ground
hills: {north: 200, east: -110, height_m: 70, width_m: 170}
mission: [{north: 100, east: 200, up: 30}, {north: 300, east: 200, up: 30}, {north: 400, east: -30, up: 30}, {north: 3000, east: -30, up: 30}]
fence: {keep_out: true, in_file: true, box: {south: 170, north: 230, west: -70, east: 150}}
config: {ground_station.timeout: 5s}
steps: {when: {north_m: over 395}, do: ground_station_lost}
expect: {action: return/ground_station, landed_at: home, lowest_agl_m: over 20}
cases:
  - title: no terrain data
  - title: Copter's terrain data covers only the straight way
    firmware: ardupilot
    vehicle: {terrain_data: true}
    hills: [{north: 200, east: -110, height_m: 70, width_m: 170}, {north: 200, height_m: 12, width_m: 100}]
  - title: Copter's terrain data has shown only level ground
    firmware: ardupilot
    vehicle: {terrain_data: true}
