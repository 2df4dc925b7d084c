version: 1
title: A return does not cross a no-land area in which the battery failsafe's voltage may be reached
firmware: ardupilot
mission: {north: 3000, up: 30}
lands_at: {north: 3000}
vehicle: {battery: {capacity_mah: 2000}, failsafes: {battery: land, battery_at: 0.02}, params: {ardupilot: {BATT_LOW_VOLT: 14.4}}}
no_land: {name: town, box: {south: 100, north: 980, west: -3000, east: 3000}}
steps: {when: {north_m: over 1040}, within: 9m, do: {drain_to: 0.6}}
expect: {no_land_m: over 0, action: land/no_site}
