version: 1
title: A lost-link return that would cross a keep-out is taken round it
home: {height_amsl_m: 488}
vehicle: {failsafes: {ground_station: return}}
mission: [{east: 200, up: 30}, {north: 3000, east: 200, up: 30}]
fence: {keep_out: true, box: {south: 150, north: 250, west: -100, east: 150}}
steps:
  - {when: {from_home_m: over 500}, do: ground_station_lost}
  - {when: {sent: {any: some}}, within: 20s}
expect:
  landed_at: home
  closest_m: over 10
  repositions: some
cases:
  - title: round the zone
  - title: a clear return is left alone
    fence: {keep_out: true, box: {south: 150, north: 250, west: -200, east: -100}}
    steps:
      - {when: {from_home_m: over 500}, do: ground_station_lost}
      - {when: {state: failsafe}, within: 20s}
    expect: {repositions: none, commands: []}
