version: 1
title: A way out of a no-land area keeps the buffer under the ceiling
about: In the buffer, it would be brought down, and climb again.
firmware: px4
mission: {north: 3000, up: 30}
no_land: {box: {south: 600, north: 2500, west: -600, east: 90}}
config: {fence.ceiling_m: 60}
steps: {when: {north_m: over 1480}, within: 5m, do: {drain_to: 0.1}}
expect: {action: land/no_site, no_land_m: over 0, highest_m: under 55.5}
