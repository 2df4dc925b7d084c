version: 1
title: A mission that would begin again from its first item is not resumed
firmware: ardupilot
vehicle: {params: {ardupilot: {MIS_RESTART: 1}}}
mission: [{north: 100, up: 15}, {north: 800, up: 15}]
steps:
  - {when: {north_m: over 200}, do: gps_lost}
  - {when: {action: hold/position}, within: 5s, do: gps_back}
expect: {landed_at: home, commands: [DO_SET_MODE, NAV_RETURN_TO_LAUNCH]}
