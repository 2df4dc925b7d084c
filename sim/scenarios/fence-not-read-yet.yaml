version: 1
title: The pilot is told of a fence that is still being read
firmware: px4
mission: {north: 800, up: 15}
fence: {box: {south: -200, north: 900, west: -200, east: 200}}
link: {drop: MISSION_ITEM_INT}
steps:
  - {when: {heard: {fence not read yet: 1}}, within: 20s, do: {link: {}}}
  - {when: {logged: {"fence: 4 items": 1}}, within: 20s}
ends_in_flight: true
