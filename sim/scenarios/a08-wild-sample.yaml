version: 1
title: One wild height, climb rate or home causes nothing
mission: {north: 3000, up: 30}
config: {fence.ceiling_m: 60}
ends_in_flight: true
expect: {altered_frames: 1, actions: [], heard: {Home: none}}
cases:
  - steps: [{when: {from_home_m: over 300}, do: {wild_sample: height}}, {after: 20s}]
  - steps: [{when: {from_home_m: over 300}, do: {wild_sample: climb}}, {after: 20s}]
  - steps: [{when: {from_home_m: over 300}, do: {wild_sample: home}}, {after: 20s}]
