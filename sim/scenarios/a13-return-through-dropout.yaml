version: 1
title: A short loss of the fix does not stop the operator's return
mission: {north: 800, up: 30}
steps:
  - {when: {from_home_m: over 200}, do: select_return}
  - {after: 10s, do: gps_lost}
  - {after: 3s, do: gps_back}
checker: true
expect:
  landed_at: home
  action: hold/position
  commands: []
