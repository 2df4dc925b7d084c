version: 1
title: A radio failsafe that our own hold sets off is taken round a keep-out too
about: The mission was exempt from it, and Hold is not.
firmware: px4
vehicle: {params: {px4: {NAV_RCL_ACT: 2, COM_RCL_EXCEPT: 1}}}
mission: [{east: 120, up: 15}, {north: 220, east: 120, up: 15}, {north: 220, up: 15}, {north: 900, up: 15}]
fence:
  - {keep_out: true, in_file: true, box: {south: 80, north: 130, west: -60, east: 70}}
  - {keep_out: true, in_file: true, box: {south: 350, north: 400, west: -60, east: 70}}
steps:
  - {when: {north_m: over 100}, do: rc_lost}
  - {when: {state: failsafe}, within: 90s}
expect: {landed_at: home, closest_m: over 10}
