version: 1
title: A go-to just after the stop of a return is a takeover
home: {height_amsl_m: 2500}
fence: {keep_out: true, box: {south: 150, north: 250, west: -80, east: 150}}
mission: [{east: 200, up: 15}, {north: 400, east: 200, up: 15}, {north: 400, up: 15}, {north: 3000, up: 15}]
steps:
  - {when: {from_home_m: over 500}, do: {drain_to: 0.2}}
  - {when: {action: return/energy}, within: 5m}
  - {name: overruled, after: 250ms, do: {go_to: {north: 700, east: -100, up: 30}}}
  - {after: 30s}
ends_in_flight: true
expect:
  since: overruled
  commands: []
  from_home_m: over 700
