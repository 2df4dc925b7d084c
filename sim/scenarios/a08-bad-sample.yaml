version: 1
title: One bad sample causes nothing
home: {height_amsl_m: -20}
mission: {north: 3000, up: 30}
steps:
  - {when: {from_home_m: over 1000}, do: bad_sample}
  - {after: 30s}
ends_in_flight: true
expect:
  altered_frames: 3
  actions: []
