version: 1
title: An operator's return that ends in a hover over a no-land area is replaced only once nobody has taken over
firmware: ardupilot
vehicle: {params: {ardupilot: {RTL_ALT_FINAL: 1000}}}
mission: {north: 800, up: 15}
rally: [{north: 150, east: 40}]
no_land: [{name: fair, centre: {north: 150, east: 40}, radius_m: 25}]
steps:
  - {when: {north_m: over 110}, do: select_return}
  - {when: {action: return/return_to_no_land}, within: 60s, expect: {no_land_m: under 0}}
  - {when: {from_home_m: under 100}, within: 30s}
ends_in_flight: true
