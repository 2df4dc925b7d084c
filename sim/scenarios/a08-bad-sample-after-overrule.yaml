version: 1
title: One bad sample holds nothing while an overruled return is still due
firmware: ardupilot
mission: {north: 3000, up: 25}
fence: {box: {south: -200, north: 4000, west: -15, east: 200}}
steps:
  - {when: {from_home_m: over 300}, do: ground_station_lost}
  - {when: {action: return/ground_station}, within: 15s}
  - {name: overruled, after: 3s, do: select_mission}
  - {after: 20s, do: bad_sample}
  - {after: 20s}
ends_in_flight: true
expect:
  since: overruled
  logged: {taken over: 1}
  commands: []
  speed_mps: over 9
  closest_m: over 10
