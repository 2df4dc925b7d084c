version: 1
title: Two packs last as long as their sum
home: {height_amsl_m: 0}
mission: [{east: 400, up: 30}, {north: 20000, east: 400, up: 30}] # the turn shows the drag, so both cases price the return alike
steps:
  - {when: {action: return/energy}, within: 10m}
ends_in_flight: true
agree: {north_m: 150} # under 5% of the way
expect:
  north_m: over 3000
cases:
  - {title: one pack}
  - title: two packs
    vehicle: {battery: {twin: true}}
    landing_zones: {name: meadow, north: 1000, east: 400}
    steps:
      - {when: {action: return/energy}, within: 10m, expect: {actions: [return/energy]}, do: second_pack_lost}
      - {when: {heard: {PAN-PAN: some}}, within: 15s} # so there were two, and both were followed
