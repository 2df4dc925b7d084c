version: 1
title: An operator's return that turns round just inside the buffer is left alone
about: It is selected just before we would have held, and brakes more gently than our hold.
firmware: ardupilot
vehicle: {params: {ardupilot: {WPNAV_ACCEL: 176}}}
mission: {north: 800, up: 15}
fence: {in_file: true, box: {south: -200, north: 300, west: -200, east: 200}}
steps:
  - {when: {north_m: over 264.6}, do: select_return, expect: {actions: []}}
checker: true
expect:
  closest_m: 5 to 10 # the operator's turn, which a hold of ours would cancel
  commands: []
  landed_at: home
