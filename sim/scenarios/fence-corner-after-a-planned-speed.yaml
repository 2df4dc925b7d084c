version: 1
title: A speed that the mission sets on the way to a corner does not undo our limit for long enough to end the mission
firmware: ardupilot
vehicle: {speed_mps: 5, battery: {capacity_mah: 12000}, params: {ardupilot: {PSC_JERK_XY: 2}}}
mission:
  - {north: 30, up: 30, then_mps: 9}
  - {north: 50, up: 30, then_mps: 12}
  - {north: 100, up: 30, then_mps: 18}
  - {north: 100, east: 20, up: 30, then_mps: 9}
  - {north: 60, east: 20, up: 30}
fence: {box: {south: -20, north: 120, west: -60, east: 120}}
expect: {first_action: slow/corner, sent: {NAV_RETURN_TO_LAUNCH: none, DO_SET_MODE: none}, closest_m: over 10}
