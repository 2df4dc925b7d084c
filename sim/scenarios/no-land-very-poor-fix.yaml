version: 1
title: A fix too poor for the fence is still flown home on, sooner than land in a town
mission: {north: 1200, up: 30}
no_land: {name: town, box: {south: 60, north: 1100, west: -3000, east: 3000}}
steps: {when: {north_m: over 400}, within: 3m, do: {gps_error_m: 30}}
firmware: ardupilot
expect: {first_action: hold/position, no_land_m: over 0, heard: {MAYDAY: none}}
