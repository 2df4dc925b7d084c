version: 1
title: A return that falls due 6 s after the fix was lost is not flown
firmware: ardupilot
mission: {north: 800, up: 15}
steps:
  - {when: {from_home_m: over 200}, do: ground_station_lost}
  - {after: 3500ms, do: gps_lost}
  - {after: 6s, expect: {actions: [hold/position], height_m: over 10}}
checker: true
expect: {sent: {NAV_RETURN_TO_LAUNCH: none}, repositions: none, north_m: over 200}
