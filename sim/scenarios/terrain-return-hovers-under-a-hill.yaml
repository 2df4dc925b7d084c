version: 1
title: A return that would hover under the ground of its rally point is landed there
about: Copter measures RTL_ALT_FINAL from home, and this rally point is 30 m higher.
firmware: ardupilot
vehicle: {params: {ardupilot: {RTL_ALT_FINAL: 800}}}
hills: {north: 250, height_m: 30, width_m: 400}
mission: [{up: 60}, {north: 1500, up: 60}]
rally: {north: 250, up: 60}
checker: true
cases:
  - title: ours, over unknown ground
    steps: {when: {north_m: over 200}, do: ground_station_lost}
    expect: {landed_at: {north: 250}, sent: {NAV_RETURN_TO_LAUNCH: none}}
  - title: the operator's, over known ground
    hills_known: true
    steps:
      - {when: {north_m: over 330}, do: select_return}
      - {when: {north_m: under 260}, within: 40s, throughout: {sent: {any: none}}}
    expect: {landed_at: {north: 250}, first_action: return/illegal_return}
  - title: the operator's, over ground that only Copter's own terrain data gives
    vehicle: {terrain_data: true, params: {ardupilot: {RTL_ALT_FINAL: 800}}}
    steps:
      - {when: {north_m: over 330}, do: select_return}
      - {when: {north_m: under 260}, within: 40s, throughout: {sent: {any: none}}}
    expect: {landed_at: {north: 250}, first_action: return/illegal_return}
