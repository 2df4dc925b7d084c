version: 1
title: A pack that is about to give out is landed at once
about: Its cells sag to 2.8 V, where a diversion could not be finished.
firmware: px4
mission: {north: 900, up: 15}
steps:
  - {when: {north_m: over 400}, do: [drain_to: 0.5, pack_resistance: 10]}
  - {when: {action: land/battery_collapse}, within: 8s}
checker: true
expect:
  heard: {MAYDAY battery: some}
  north_m: over 400
