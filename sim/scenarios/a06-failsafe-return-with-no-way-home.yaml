version: 1
title: A failsafe's return into a ridge is replaced by the way to the destination when no route leads home
about: The ridge is higher than the ceiling, and the gap by which the mission passes it is closed behind the aircraft.
firmware: px4
vehicle: {speed_mps: 12, params: {px4: {NAV_RCL_ACT: 2, COM_RCL_EXCEPT: 0}}}
hills: {north: 300, height_m: 110, width_m: 300, length_m: 700, bearing_deg: 90}
hills_known: true
mission: [{east: 900, up: 30}, {north: 600, east: 900, up: 30}, {north: 620, up: 30}, {north: 900, up: 30}]
lands_at: {north: 900}
fence: {in_file: true, box: {south: -60, north: 1000, west: -100, east: 960}}
config: {fence.ceiling_m: 60}
checker: true
expect: {first_action: return/failsafe_detour, landed_at: {north: 900}, lowest_agl_m: over 15}
cases:
  - title: for a lost link
    steps:
      - {when: {north_m: over 550}, within: 4m, do: {upload_fence: [{keep_out: true, box: {south: 250, north: 350, west: 300, east: 1100}}]}}
      - {when: {north_m: over 660}, do: rc_lost}
  - title: for a low battery
    vehicle: {speed_mps: 12, failsafes: {battery: return, battery_at: 0.5}}
    steps:
      - {when: {north_m: over 550}, within: 4m, do: {upload_fence: [{keep_out: true, box: {south: 250, north: 350, west: 300, east: 1100}}]}}
      - {when: {north_m: over 660}, do: {drain_to: 0.49}}
