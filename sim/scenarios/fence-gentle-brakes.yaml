version: 1
title: The buffer is kept by an aircraft that is set to brake gently
mission: {north: 1500, up: 15}
fence: {keep_out: true, in_file: true, box: {south: 400, north: 900, west: -300, east: 300}}
steps:
  - {when: {action: hold/fence}, within: 200s}
  - {after: 20s}
ends_in_flight: true
expect: {closest_m: 10 to 30, speed_mps: under 1}
cases:
  - {title: jerk 2, firmware: ardupilot, vehicle: {params: {ardupilot: {PSC_JERK_XY: 2}}}}
  - {title: jerk 1, firmware: ardupilot, vehicle: {params: {ardupilot: {PSC_JERK_XY: 1}}}}
  - {title: 15° of tilt, firmware: ardupilot, vehicle: {speed_mps: 8, params: {ardupilot: {ANGLE_MAX: 1500}}}}
  - {title: 25° of tilt, firmware: px4, vehicle: {speed_mps: 12, params: {px4: {MPC_TILTMAX_AIR: 25}}}}
  - {title: jerk 1, firmware: px4, vehicle: {params: {px4: {MPC_JERK_AUTO: 1}}}}
  - {title: no CURRENT_MODE, firmware: px4, link: {drop: [CURRENT_MODE]}, expect: {sent: {DO_REPOSITION: 1}}}
