version: 1
title: A lost fix stops the aircraft while it still can
home: {height_amsl_m: 488}
mission: {north: 800, up: 30}
steps:
  - {when: {from_home_m: over 300}, do: gps_lost}
  - {after: 8s, expect: {north_m: under 355}} # it may drift in the blind descent that follows
expect:
  action: land/position_lost
  heard: {'MAYDAY no GPS: landing \(position lost\)': some, 'MAYDAY last good 47\.400[4-7]\d,8\.545\d\d \d+ s ago': some}
  sent: {any: 1} # the autopilot's own landing is left alone
