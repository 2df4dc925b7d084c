version: 1
title: Losing one of two packs diverts
sources:
  - https://www.suasnews.com/2022/04/uk-aaib-report-dji-matrice-m210-v1-battery-communication-warning-appeared-and-control-lost-poole-dorset/
home: {height_amsl_m: 2500}
vehicle: {battery: {twin: true}}
mission: {north: 20000, up: 30}
landing_zones: {name: meadow, north: 1000, east: 100}
steps:
  - {after: 100s, do: second_pack_lost}
  - {when: {action: divert/battery_fault}, within: 15s}
expect:
  landed_at: {north: 1000, east: 100}
