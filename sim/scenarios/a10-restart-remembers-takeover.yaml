version: 1
title: A cause that the pilot overruled stays silent after a restart
mission: {north: 3000, up: 15}
steps:
  - {when: {from_home_m: over 200}, do: ground_station_lost}
  - {when: {action: return/ground_station}, within: 15s}
  - {name: overruled, after: 3s, do: select_mission}
  - {after: 5s, do: restart_supervisor}
  - {after: 40s}
ends_in_flight: true
expect: {since: overruled, commands: [], logged: {taken over: some, after a restart: some}, north_m: over 600}
