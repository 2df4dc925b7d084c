version: 1
title: The return that the operator has set up is the one that is flown
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
steps:
  - {when: {from_home_m: over 200}, do: ground_station_lost}
  - {when: {action: return/ground_station}, within: 20s}
expect:
  landed_at: home
  commands: [NAV_RETURN_TO_LAUNCH]
cases:
  - {title: following terrain, firmware: ardupilot, vehicle: {params: {ardupilot: {RTL_ALT_TYPE: 1}}}}
  - title: round the autopilot's own keep-out
    firmware: ardupilot
    vehicle: {params: {ardupilot: {OA_TYPE: 2, FENCE_ENABLE: 1, FENCE_TYPE: 4}}}
    mission: [{east: 120, up: 15}, {north: 800, east: 120, up: 15}]
    fence: {keep_out: true, box: {south: 80, north: 130, west: -40, east: 70}}
    expect: {closest_m: 2 to 15} # it keeps its own margin
  - title: to a rally point, and not home
    firmware: px4
    rally: {north: 450, east: 50}
    vehicle: {params: {px4: {RTL_TYPE: 1}}}
    expect: {landed_at: {north: 450, east: 50}}
  - title: back along the mission, round a keep-out
    firmware: px4
    vehicle: {params: {px4: {RTL_TYPE: 4}}}
    mission: [{east: 120, up: 15}, {north: 800, east: 120, up: 15}, {north: 800, east: 200, up: 15}, {east: 200, up: 15}, {east: 100, up: 15}]
    fence: {keep_out: true, in_file: true, box: {south: 80, north: 130, west: -40, east: 70}}
    expect: {closest_m: over 10}
  - title: by the mission's landing sequence
    firmware: px4
    vehicle: {params: {px4: {RTL_TYPE: 1}}}
    landing_sequence: [{north: 300, east: 150, up: 15}, {north: 200, east: 150, up: 15}]
    expect: {landed_at: {north: 200, east: 150}}
