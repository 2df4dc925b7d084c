version: 1
title: An operator whose return is undone by a leg that was already on the link is told so
firmware: px4
mission: [{north: 150, east: 200, up: 30}, {north: 450, east: 200, up: 30}, {north: 450, up: 30}, {north: 1200, up: 30}]
fence: {keep_out: true, box: {south: 200, north: 400, west: -100, east: 100}}
link: {delay: 400ms}
ends_in_flight: true
steps:
  - {when: {north_m: over 500}, within: 3m, do: ground_station_lost}
  - {when: {action: return/ground_station}, within: 15s, do: ground_station_back}
  - {when: {repositions: some}, within: 20s, do: select_return}
  - {when: {heard: {We undid: 1}}, within: 3s}
