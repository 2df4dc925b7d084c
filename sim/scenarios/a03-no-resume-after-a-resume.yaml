version: 1
title: A mission that we held and resumed is not resumed again when the operator stops its landing
firmware: px4
mission: {north: 250, up: 30}
lands_at: {north: 300}
steps:
  - {when: {from_home_m: over 60}, do: gps_lost}
  - {after: 3s, do: gps_back}
  - {when: {logged: {"resume: confirmed": 1}}, within: 20s}
  - {name: stopped, when: {north_m: over 290, height_m: under 20}, within: 3m, do: {go_to: {north: 250, up: 30}}}
  - {after: 30s}
ends_in_flight: true
expect: {since: stopped, commands: [], north_m: 245 to 255}
