version: 1
title: A return that leads into a hill is replaced while it is still outside the fence
about: There is no terrain file, so nothing else would stop it before the hill.
vehicle: {battery: {capacity_mah: 9000}}
hills: {north: 250, height_m: 80, width_m: 300, length_m: 3000, bearing_deg: 90}
fence: {in_file: true, box: {south: -100, north: 900, west: -60, east: 15}}
mission:
  - {north: 100, up: 30}
  - {north: 150, up: 55}
  - {north: 200, up: 95}
  - {north: 250, up: 112}
  - {north: 300, up: 95}
  - {north: 350, up: 55}
  - {north: 400, up: 30}
  - {north: 800, up: 30}
lands_at: {north: 850}
steps:
  - {when: {north_m: over 560}, within: 5m, do: [pilot_takes_over, {fly_sticks: {east: 3}}]}
  - {when: {east_m: over 28}, do: {fly_sticks: {}}}
  - {after: 5s, do: select_return}
  - {when: {action: return/illegal_return}, expect: {east_m: over 15}}
expect: {lowest_agl_m: over 10}
