version: 1
title: An RTL to a rally point waits until the aircraft is past a hill that the mission climbs over later
about: With no terrain file, only the mission's altitudes show the hill. The mission leaves the fence before it, and so is no way round.
firmware: ardupilot
vehicle: {params: {ardupilot: {RALLY_INCL_HOME: 0}}}
hills: [{north: 104, height_m: 78, width_m: 170}]
mission: [{north: 42, east: 38, up: 47}, {north: 85, east: 76, up: 47}, {north: 148, east: 133, up: 39}, {north: 175, east: 82, up: 32}, {north: 250, east: 6, up: 45},
  {north: 157, up: 100}, {north: 128, up: 111}, {north: 69, up: 110}, {north: 10, east: -11, up: 42}, {north: -78, east: -18, up: 36}]
fence: {centre: {north: 68, east: 9}, radius_m: 162}
rally: [{north: 48, east: -86, up: 58}]
steps:
  - {when: {action: return/hold_unanswered}, within: 5m}
  - {after: 10s, expect: {east_m: over 50}}
expect: {landed_at: {north: 48, east: -86}, lowest_agl_m: over 10}
