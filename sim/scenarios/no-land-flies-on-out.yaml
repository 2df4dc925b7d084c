version: 1
title: An aircraft that is heading out of a no-land area is not stopped or turned in it, if the battery failsafe leaves no time
firmware: ardupilot
mission: {north: 3000, up: 30}
lands_at: {north: 3000}
vehicle: {battery: {capacity_mah: 2000}, failsafes: {battery: land, battery_at: 0.3}}
no_land: {name: town, box: {south: 600, north: 1100, west: -3000, east: 3000}}
steps: {when: {north_m: over 1030}, within: 9m, do: {drain_to: 0.315}}
expect: {no_land_m: over 0, repositions: none, sent: {NAV_RETURN_TO_LAUNCH: none}}
