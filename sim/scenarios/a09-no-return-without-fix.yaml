version: 1
title: A return that falls due 6 s after the fix was lost is not flown
firmware: ardupilot
mission: {north: 800, up: 15}
steps:
  - {when: {from_home_m: over 200}, do: ground_station_lost}
  - {after: 3500ms, do: gps_lost}
checker: true
expect: {sent: {NAV_RETURN_TO_LAUNCH: none}, repositions: none}
