version: 1
title: No hold is sent that would set off a failsafe worse than its cause
about: The mission is exempt from the radio failsafe, and Hold is not.
firmware: px4
vehicle: {params: {px4: {NAV_RCL_ACT: 3, COM_RCL_EXCEPT: 1}}}
mission: {north: 600, up: 15}
steps:
  - {when: {north_m: over 50}, do: rc_lost}
  - {when: {north_m: over 250}, do: {gps_error_m: 7}}
  - {when: {action: hold/position}, within: 10s, do: {gps_error_m: 0}}
expect: {landed_at: home, sent: {DO_REPOSITION: none}}
cases:
  - title: it would land
  - {title: it would return, vehicle: {params: {px4: {NAV_RCL_ACT: 2, COM_RCL_EXCEPT: 1}}}}
  - {title: it would stop the motors, vehicle: {params: {px4: {NAV_RCL_ACT: 6, COM_RCL_EXCEPT: 1}}}, expect: {commands: []}}
