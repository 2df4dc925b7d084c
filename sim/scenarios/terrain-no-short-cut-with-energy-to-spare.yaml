version: 1
title: With energy to spare, a return goes back over the track rather than across a hill that may be steeper than 45°
firmware: ardupilot
vehicle: {speed_mps: 12.5, battery: {capacity_mah: 10000}}
hills: [{north: 156, east: 168, height_m: 199, width_m: 415}, {north: 43, east: 181, height_m: 44, width_m: 286, length_m: 235, bearing_deg: 168}]
mission:
  - {north: 3, east: 22, up: 30}
  - {north: 7, east: 44, up: 41}
  - {north: 10, east: 66, up: 41}
  - {north: 73, east: -118, up: 28}
  - {north: 15, east: -171, up: 35}
  - {north: 132, east: -144, up: 28}
  - {north: 162, east: -60, up: 40}
  - {north: 173, east: -32, up: 51}
  - {north: 183, east: -5, up: 75}
  - {north: 213, east: 79, up: 174}
  - {north: 224, east: 107, up: 185}
  - {north: 244, east: 162, up: 185}
  - {north: 254, east: 190, up: 176}
  - {north: 295, east: 302, up: 57}
  - {north: 305, east: 329, up: 281}
fence: {in_file: true, polygon: [{north: 455, east: 203}, {north: 196, east: 387}, {north: -159, east: -110}, {north: 100, east: -294}]}
steps:
  - {when: {action: hold/fence}, within: 6m}
  - {when: {from_home_m: under 10}, within: 5m}
ends_in_flight: true
expect: {lowest_agl_m: over 10}
