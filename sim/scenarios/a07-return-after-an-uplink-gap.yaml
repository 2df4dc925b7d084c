version: 1
title: Legs that a dead uplink swallowed are tried again once it is back
firmware: ardupilot
mission: [{east: 300, up: 30}, {north: 900, east: 300, up: 30}, {north: 900, up: 30}, {north: 1500, up: 30}]
fence: {keep_out: true, box: {south: 300, north: 600, west: -200, east: 200}}
steps:
  - {when: {north_m: over 880}, within: 4m}
  - {when: {east_m: under 100}, within: 1m, do: ground_station_lost}
  - {after: 25s, do: {link: {lost_commands: 1000}}}
  - {after: 70s, do: {link: {}}}
expect: {first_action: return/ground_station, landed_at: home}
