version: 1
title: A go-to overrules our diversion with no change of mode
home: {height_amsl_m: 0}
mission: {north: 3000, up: 30}
landing_zones: {name: meadow, north: 2000, east: 400}
steps:
  - {when: {from_home_m: over 2000}, do: {drain_to: 0.16}}
  - {name: overruled, when: {east_m: over 100}, within: 1m, do: {go_to: {north: 2050, east: 380, up: 30}}}
  - {after: 45s, expect: {since: overruled, commands: []}}
ends_in_flight: true
expect:
  heard: {"PAN-PAN over: taken over": 1}
