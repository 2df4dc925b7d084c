version: 1
title: An operator who selects a return into a hill a second time is warned a second time
hills: {north: 250, height_m: 80, width_m: 300}
mission:
  - {north: 100, up: 30}
  - {north: 150, up: 55}
  - {north: 200, up: 95}
  - {north: 250, up: 112}
  - {north: 300, up: 95}
  - {north: 350, up: 55}
  - {north: 400, up: 30}
  - {north: 1500, up: 30}
lands_at: {north: 1550}
ends_in_flight: true
steps:
  - {when: {north_m: over 600}, within: 5m, do: select_return}
  - {when: {action: return/illegal_return}, within: 5s}
  - {after: 2500ms, do: select_return} # while it is still braking, so that no leg of ours is on the link
  - {when: {heard: {runs into the ground: 1}}, within: 4s}
expect: {heard: {runs into the ground: 2}}
