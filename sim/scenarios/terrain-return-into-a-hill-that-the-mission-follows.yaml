version: 1
title: Someone else's RTL is replaced if it leads into a hill that the mission follows
about: There is no terrain file, but the waypoints along the leg show the ground.
hills: {north: 250, height_m: 80, width_m: 300}
mission:
  - {north: 100, up: 30}
  - {north: 150, up: 55}
  - {north: 200, up: 95}
  - {north: 250, up: 112}
  - {north: 300, up: 95}
  - {north: 350, up: 55}
  - {north: 400, up: 30}
  - {north: 1500, up: 30}
  - {east: 500, up: 30}
expect: {landed_at: home, lowest_agl_m: over 10}
cases:
  - title: the operator's
    steps: {when: {north_m: over 520}, within: 5m, do: select_return}
    expect: {first_action: return/illegal_return}
  - title: a lost link's
    vehicle: {failsafes: {ground_station: return}}
    config: {ground_station.timeout: 30s}
    steps: {when: {north_m: over 450}, within: 5m, do: ground_station_lost}
    expect: {first_action: return/failsafe_detour}
  - title: one that clears the hill is left alone
    vehicle: {params: {px4: {RTL_RETURN_ALT: 100}, ardupilot: {RTL_ALT: 10000, FENCE_ALT_MAX: 1000}}}
    steps: {when: {north_m: over 520}, within: 5m, do: select_return}
    expect: {commands: []}
