version: 1
title: An aircraft that might not get across a no-land area lands before it
about: No site is in reach, so it flies towards one for as long as it could still land.
mission: {north: 5000, up: 30}
no_land: [{name: lake, box: {south: 200, north: 1900, west: -2000, east: 2000}}]
vehicle: {battery: {capacity_mah: 9000}}
steps:
  - {when: {north_m: over 2500}, do: ground_station_lost}
  - {when: {north_m: under 2450}, do: {drain_to: 0.09}}
  - {when: {state: landed}, throughout: {no_land_m: over 5}}
expect: {action: land/no_site, north_m: 1900 to 2100}
