version: 1
title: A forced landing leaves a no-land area first, if it can
mission: [{north: 1000, up: 60}, {north: 2000, up: 60}, {north: 3000, up: 60}, {north: 4000, up: 60}, {north: 5000, up: 60}, {north: 6000, up: 60}]
lands_at: {north: 6000}
no_land: [{name: village, box: {south: 2700, north: 3300, west: -400, east: 400}}]
vehicle: {battery: {capacity_mah: 12000}}
cases:
  - title: with the energy for it
    steps: [{when: {north_m: over 2780}, do: {drain_to: 0.07}}]
    expect: {action: land/no_site, heard: {"MAYDAY no site: landing 47[.]421": some, "MAYDAY [0-9]+ s to land, now at 47[.]42[23]": some}, no_land_m: 10 to 25, north_m: under 2700}
  - title: in a wind, by a wider margin
    wind: {north: 6}
    steps: [{when: {north_m: over 2780}, do: {drain_to: 0.08}}]
    expect: {no_land_m: 18 to 35}
  - title: with its thrust gone it comes straight down, and says what it is over
    steps: [{when: {north_m: over 2900}, do: {thrust: 0.45}}]
    expect: {first_action: land/thrust_lost, sent: {DO_REPOSITION: 0}, heard: {MAYDAY above no-land area village: some}, no_land_m: under 0}
