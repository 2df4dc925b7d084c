version: 1
title: Streams are asked for again after a reboot
sources:
  - https://github.com/bluerobotics/companion/issues/243
home: {height_amsl_m: 0}
mission: {north: 800, up: 15}
fence:
  - {box: {south: -200, north: 4000, west: -200, east: 200}}
  - {keep_out: true, box: {south: 200, north: 700, west: -500, east: 500}}
steps:
  - {after: 2m, do: reboot}
  - {after: 1m, do: launch}
expect:
  landed_at: home
  closest_m: over 10
  first_action: hold/fence
  logged: {the autopilot restarted: 1}
