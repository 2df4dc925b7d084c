version: 1
title: An operator's return that was known to cross the fence is stopped before it gathers speed
firmware: px4
mission: [{east: 80, up: 30}, {north: 150, east: 80, up: 30}, {north: 150, up: 30}, {north: 3000, up: 30}]
fence: [{keep_out: true, in_file: true, centre: {north: 75}, radius_m: 30}]
steps:
  - {when: {north_m: over 170}, within: 2m, do: pilot_takes_over}
  - {after: 8s, do: select_return}
  - {when: {action: return/illegal_return}, within: 500ms}
  - {after: 3s}
ends_in_flight: true
expect: {sent: {any: some}}
