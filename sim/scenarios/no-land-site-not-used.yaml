version: 1
title: A site in a no-land area is passed over
mission: {north: 3000, up: 30}
no_land: [{name: fair, centre: {north: 1500}, radius_m: 60}]
landing_zones: [{name: green, north: 1500}, {name: meadow, north: 1350, east: 100}]
vehicle: {battery: {twin: true}}
steps: [{when: {north_m: over 1600}, do: second_pack_lost}]
expect:
  heard: {"Site in a no-land area, not used: green": 1}
  landed_at: {north: 1350, east: 100}
