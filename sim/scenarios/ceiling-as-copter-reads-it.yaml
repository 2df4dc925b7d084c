version: 1
title: Copter's own height limits are read as Copter reads them
firmware: ardupilot
home: {height_amsl_m: 400}
mission: [{north: 50, up: 20}, {north: 300, up: 90}]
steps:
  - {when: {action: hold/ceiling}, within: 90s}
  - {after: 8s}
ends_in_flight: true
expect: {highest_m: 45 to 58}
cases:
  - {title: above sea level, vehicle: {copter_4_7: true, params: {ardupilot: {FENCE_ENABLE: 1, FENCE_TYPE: 1, FENCE_ALT_MAX: 460, FENCE_ALT_MAX_TP: 0}}}}
  - {title: above the origin, vehicle: {copter_4_7: true, params: {ardupilot: {FENCE_ENABLE: 1, FENCE_TYPE: 1, FENCE_ALT_MAX: 60, FENCE_ALT_MAX_TP: 2}}}}
  - {title: above the terrain, vehicle: {copter_4_7: true, params: {ardupilot: {FENCE_ENABLE: 1, FENCE_TYPE: 1, FENCE_ALT_MAX: 60, FENCE_ALT_MAX_TP: 3}}}}
  - title: switched on in flight
    vehicle: {params: {ardupilot: {FENCE_ENABLE: 0, FENCE_TYPE: 1, FENCE_ALT_MAX: 60, FENCE_ACTION: 1}}}
    steps:
      - {when: {north_m: over 10}, do: {fence_switch: 1}}
      - {when: {action: hold/ceiling}, within: 90s}
      - {after: 8s}
  - title: switched off in flight
    vehicle: {params: {ardupilot: {FENCE_ENABLE: 1, FENCE_TYPE: 7, FENCE_RADIUS: 1000, FENCE_ALT_MAX: 60, FENCE_ACTION: 1}}}
    steps:
      - {when: {north_m: over 10}, do: {fence_switch: 0}}
      - {when: {height_m: over 80}, within: 90s}
    expect: {highest_m: over 80, commands: []}
  - title: a floor
    mission: [{north: 50, up: 35}, {north: 300, up: 5}]
    vehicle: {params: {ardupilot: {FENCE_ENABLE: 1, FENCE_TYPE: 8, FENCE_ALT_MIN: 15}}}
    steps:
      - {when: {action: hold/floor}, within: 90s}
      - {after: 8s}
    expect: {highest_m: under 40, height_m: 16 to 25}
