version: 1
title: An aircraft that lifts off from a stop with no site in reach is landed there again
mission: [{north: 900, up: 30, land: true}]
steps: [{when: {north_m: over 890, height_m: under 10}, do: {drain_to: 0.15}}]
expect: {landed_at: {north: 900}, heard: {"MAYDAY no site": some}}
cases:
  - title: in open country
  - title: even if the pad is hemmed in by a no-land area
    no_land:
      - {name: houses, box: {south: 908, north: 1100, west: -200, east: 200}}
      - {name: road, box: {south: 780, north: 892, west: -200, east: 200}}
