version: 1
title: A fix whose error does not fit in the buffer
home: {height_amsl_m: 0}
config: {fence.buffer_m: 5}
mission: {north: 3000, up: 30}
steps:
  - {when: {from_home_m: over 300}, do: [gps_error_m: 6, ground_station_lost]}
expect: {charge: over 0.1, first_action: hold/position}
cases:
  - title: is waited out only while the margin lasts, if the way home passes near the fence
    fence: {keep_out: true, in_file: true, box: {south: -200, north: 0, west: 11, east: 200}}
    expect: {action: land/position_lost}
  - title: is flown home on, if it does not
    expect: {landed_at: home, charge: over 0.7}
