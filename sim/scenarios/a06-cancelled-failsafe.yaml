version: 1
title: A failsafe that we cancel in a race is carried out
about: >-
  The loss of GPS is timed so that our hold crosses the start of the failsafe on the link. PX4 takes anything from
  6 to 9 s to miss a ground station, so there it is the RC link that fails.
home: {height_amsl_m: -20}
vehicle: {failsafes: {ground_station: return}, params: {px4: {NAV_RCL_ACT: 2, COM_RCL_EXCEPT: 0}}}
mission: {north: 3000, up: 30}
config: {ground_station.timeout: 1h, hold_timeout: 10m}
link: {delay: 800ms}
steps:
  - {only: px4, at: 45s, do: gps_lost}
  - {only: px4, after: 2s, do: rc_lost}
  - {only: ardupilot, at: 45500ms, do: ground_station_lost}
  - {only: ardupilot, after: 1800ms, do: gps_lost}
  - {when: {action: hold/position}, within: 4s, do: gps_back}
expect:
  landed_at: home
  cancelled_failsafes: 1
  action: return/failsafe_return
