version: 1
title: A lost-link return whose way to the landing sequence crosses a keep-out is taken home instead
firmware: px4
vehicle: {failsafes: {ground_station: return}, params: {px4: {RTL_TYPE: 1}}}
mission: [{east: 120, up: 15}, {north: 400, east: 120, up: 15}, {north: 400, up: 15}, {north: 1500, up: 15}]
fence: {keep_out: true, in_file: true, box: {south: 80, north: 130, west: -60, east: 70}}
landing_sequence: [{north: -40, up: 15}, {north: -80, up: 15}]
steps:
  - {when: {north_m: over 450}, do: ground_station_lost}
  - {when: {state: failsafe}, within: 20s}
expect: {closest_m: over 10, repositions: some}
