version: 1
title: Wind above airspeed puts home out of reach
sources:
  - https://www.suasnews.com/2022/04/uk-aaib-report-dji-matrice-m210-v1-battery-communication-warning-appeared-and-control-lost-poole-dorset/
home: {height_amsl_m: 0}
vehicle: {high_drag: true}
mission: {north: 3000, up: 30}
landing_zones: {name: downwind, north: 1500}
steps:
  - {when: {from_home_m: over 300}, do: {wind: {north: 12}}}
  - {when: {action: divert/home_out_of_reach}, within: 2m}
  - {after: 1s}
ends_in_flight: true
expect:
  logged: {NaN|Inf: none, '-\d+ s': none}
  heard: {to land at downwind: some}
