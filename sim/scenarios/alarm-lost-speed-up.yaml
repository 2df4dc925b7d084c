version: 1
title: A speed-up that is lost along with a lower limit is sent again
firmware: ardupilot
vehicle: {speed_mps: 14, params: {ardupilot: {PSC_JERK_XY: 2}}}
mission: [{north: 300, up: 15}, {north: 300, east: 2000, up: 15}]
fence: {box: {south: -100, north: 325, west: -100, east: 2400}}
steps:
  - {when: {action: slow/corner}, within: 2m}
  - {after: 2s, do: [{link: {lost_commands: 7}}, {gps_error_m: 4}]}
  - {after: 4s, do: {gps_error_m: 0.5}}
  - {after: 90s}
ends_in_flight: true
expect: {speed_mps: over 13, logged: {speed up.*sent again: some}}
