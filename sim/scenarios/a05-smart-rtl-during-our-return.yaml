version: 1
title: SmartRTL selected during our RTL is a takeover, although both are returns
firmware: ardupilot
mission: {north: 3000, up: 20}
steps:
  - {when: {north_m: over 200}, do: ground_station_lost}
  - {when: {commands: [NAV_RETURN_TO_LAUNCH]}, within: 40s}
  - {after: 5s, do: {select_mode: SMART_RTL}}
  - {when: {logged: {Taken over: 1}}, within: 3s}
  - {after: 10s, expect: {action: continue/none}}
expect: {commands: [NAV_RETURN_TO_LAUNCH], landed_at: home}
