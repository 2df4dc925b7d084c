version: 1
title: Copter's RTL is not used if it would break a ceiling above ground
firmware: ardupilot
hills: {north: 350, height_m: 80, width_m: 500, length_m: 3000, bearing_deg: 90}
hills_known: true
config: {fence.ceiling_agl_m: 60}
expect: {first_action: return/ground_station, landed_at: home, highest_agl_m: under 57}
cases:
  - title: by its first climb, over home
    vehicle: {params: {ardupilot: {FENCE_ALT_MAX: 1000, RTL_CLIMB_MIN: 1500}}}
    mission: [{north: 60, up: 52}, {north: 60, east: 400, up: 52}]
    steps: {when: {east_m: over 30}, do: ground_station_lost}
    expect: {sent: {NAV_RETURN_TO_LAUNCH: none}}
  - title: by flying level, as it is set to follow terrain and has no data
    vehicle: {params: {ardupilot: {FENCE_ALT_MAX: 1000, RTL_ALT_TYPE: 1}}}
    mission: [{north: 120, up: 35}, {north: 260, up: 95}, {north: 260, east: 400, up: 95}]
    steps: {when: {east_m: over 30}, do: ground_station_lost}
