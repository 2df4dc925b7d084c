version: 1
title: A pilot who takes over outside the fence is left alone, and told so
sources:
  - https://github.com/PX4/PX4-Autopilot/issues/12320
  - https://github.com/PX4/PX4-Autopilot/issues/6444
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
fence: {box: {south: -200, north: 4000, west: -200, east: 200}}
steps:
  - {when: {from_home_m: over 150}, do: {upload_fence: {box: {south: -200, north: 120, west: -200, east: 200}}}}
  - {when: {sent: {any: some}}, within: 30s}
  - {after: 2s, do: pilot_takes_over}
  - {name: pilot, after: 500ms}
  - {after: 45s, expect: {since: pilot, commands: []}}
ends_in_flight: true
expect:
  north_m: over 120
  heard: {Taken over: 1}
