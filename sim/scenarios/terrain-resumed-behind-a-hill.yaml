version: 1
title: A mission that is resumed from off its legs is held before a hill that it climbs over
about: With no terrain file, only the mission's altitudes show the hill. The autopilot flies straight to the next waypoint.
hills: {north: 200, height_m: 70, width_m: 200}
mission: [{north: 100, up: 30}, {north: 160, up: 90}, {north: 240, up: 90}, {north: 300, up: 30}, {north: 380, up: 30}, {north: 380, east: 300, up: 30}]
fence: {in_file: true, box: {south: -200, north: 360, west: -300, east: 400}}
config: {hold_timeout: 10m}
steps:
  - {when: {action: hold/fence}, within: 3m}
  - {after: 6s, do: {go_to: {north: 320, east: -130, up: 30}}}
  - {when: {east_m: under -125}, within: 60s, do: {go_to: {north: 60, east: -130, up: 30}}}
  - {when: {north_m: under 65}, within: 90s, do: {go_to: {north: 60, east: -20, up: 30}}}
  - {when: {east_m: over -25}, within: 60s, do: select_mission}
  - {when: {action: hold/terrain}, within: 10s}
  - {after: 15s}
ends_in_flight: true
expect: {lowest_agl_m: over 15, speed_mps: under 1}
