version: 1
title: A forced landing climbs once for unknown ground, and then flies out of the area
about: The only open ground in reach is beside the track, where a hill may be. There is no terrain file.
checker: true
mission: [{north: 1500, up: 25}]
no_land: [{name: town, box: {south: 100, north: 1400, west: -600, east: 50}}]
steps: [{when: {north_m: over 750}, do: {drain_to: 0.1}}]
expect: {action: land/no_site, no_land_m: over 3, highest_m: under 60}
