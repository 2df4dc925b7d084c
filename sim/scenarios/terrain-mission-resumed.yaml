version: 1
title: A mission that is resumed over and over gains no ground on a slope
hills: {north: 350, height_m: 120, width_m: 500, length_m: 3000, bearing_deg: 90}
hills_known: true
mission: {north: 900, up: 50}
steps:
  - {when: {action: hold/terrain}, within: 2m}
  - {after: 8s, do: select_mission}
  - {after: 6s, do: select_mission}
  - {after: 6s, do: select_mission}
  - {after: 6s, do: select_mission}
  - {after: 6s, do: select_mission}
  - {after: 6s, do: select_mission}
  - {after: 6s, do: select_mission}
  - after: 6s
ends_in_flight: true
expect: {action: hold/terrain, sent: {any: over 7}, lowest_agl_m: over 19}
