version: 1
title: A fix whose error does not fit in the buffer is waited out only while the margin lasts
home: {height_amsl_m: 0}
config: {fence.buffer_m: 5}
mission: {north: 3000, up: 30}
steps:
  - {when: {from_home_m: over 300}, do: [gps_error_m: 6, ground_station_lost]}
expect:
  charge: over 0.1
  first_action: hold/position
  action: land/position_lost
