version: 1
title: A level flight keeps to its track on the way back, if the rest of its mission shows hills
hills: {north: 130, east: 130, height_m: 70, width_m: 200}
mission: [{north: 260, up: 30}, {north: 260, east: 600, up: 30}, {north: 500, east: 600, up: 100}]
steps: {when: {east_m: over 170}, do: ground_station_lost}
expect: {action: return/ground_station, landed_at: home, lowest_agl_m: over 15}
cases:
  - title: default parameters
  - title: PX4 returns to the mission's landing
    firmware: px4
    vehicle: {params: {px4: {RTL_TYPE: 1}}}
  - title: only its last, steep leg shows them
    mission: [{north: 260, up: 30}, {north: 260, east: 600, up: 30}, {north: 290, east: 600, up: 100}]
