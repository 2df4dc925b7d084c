version: 1
title: A failsafe that we cancel in a race is carried out
about: The loss of GPS is timed so that our hold crosses the start of the failsafe on the link.
home: {height_amsl_m: -20}
vehicle: {failsafes: {ground_station: return}}
mission: {north: 3000, up: 30}
config: {ground_station.timeout: 1h, hold_timeout: 10m}
link: {delay: 800ms}
steps:
  - {at: 45500ms, do: ground_station_lost}
  - {only: px4, after: 5100ms, do: gps_lost}
  - {only: ardupilot, after: 1800ms, do: gps_lost}
  - {when: {action: hold/position}, within: 3s, do: gps_back}
expect:
  landed_at: home
  cancelled_failsafes: 1
  action: return/failsafe_return
