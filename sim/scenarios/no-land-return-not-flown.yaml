version: 1
title: A return that would land in a no-land area is not used
mission: {north: 3000, up: 30}
rally: [{north: 700, east: 60}]
no_land: [{name: fair, centre: {north: 700, east: 60}, radius_m: 40}]
config: {ground_station.timeout: 5s}
cases:
  - title: by us
    steps: [{when: {north_m: over 550}, do: ground_station_lost}]
    expect: {first_action: return/ground_station, landed_at: home}
  - title: by the operator
    steps: [{when: {north_m: over 500}, do: select_return}]
    expect: {first_action: return/return_to_no_land, landed_at: home}
  - title: but a failsafe's is only announced
    vehicle: {failsafes: {battery: return, battery_at: 0.5}}
    steps: [{when: {north_m: over 500}, do: {drain_to: 0.49}}]
    expect: {commands: [], heard: {Failsafe return ends in a no-land area: some}, no_land_m: under 0}
