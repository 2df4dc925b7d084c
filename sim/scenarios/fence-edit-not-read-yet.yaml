version: 1
title: The pilot is told of an edit to the fence that is still being read
mission: {north: 800, up: 15}
fence: {box: {south: -200, north: 900, west: -200, east: 200}}
steps:
  - {when: {from_home_m: over 50}, throughout: {heard: {fence not read yet: none}}, do: {link: {drop: MISSION_ITEM_INT}}}
  - do: {upload_fence: [{box: {south: -200, north: 900, west: -200, east: 200}}, {keep_out: true, box: {south: 100, north: 200, west: 100, east: 150}}]}
  - {when: {heard: {fence not read yet: 1}}, within: 20s, do: {link: {}}}
  - {when: {logged: {"fence: 8 items": 1}}, within: 30s}
ends_in_flight: true
