version: 1
title: A forced landing does not fly sideways into a hill that nobody has told it of
about: The nearest open ground is up a ridge beside the track. There is no terrain file.
checker: true
mission: [{north: 2000, up: 40}, {north: 4000, up: 40}]
vehicle: {battery: {capacity_mah: 12000}}
hills: [{north: 2750, east: 170, height_m: 90, width_m: 260, length_m: 800, bearing_deg: 0}]
no_land: [{name: town, box: {south: 2600, north: 3400, west: -600, east: 140}}]
steps: [{when: {north_m: over 2800}, do: {drain_to: 0.07}}]
expect: {action: land/no_site, no_land_m: over 3}
cases:
  - {title: with no terrain data at all}
  - {title: when Copter gives only the ground straight below, firmware: ardupilot, hills: [{north: 2750, east: 170, height_m: 90, width_m: 260, length_m: 800, bearing_deg: 0}, {north: 600, height_m: 15, width_m: 400}], vehicle: {terrain_data: true, battery: {capacity_mah: 12000}}}
