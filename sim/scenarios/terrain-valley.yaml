version: 1
title: A flight down into a valley
hills: {north: 700, height_m: -150, width_m: 1000, length_m: 3000, bearing_deg: 90}
mission: [{up: 50}, {north: 250, up: 45}, {north: 450, up: -25}, {north: 650, up: -100}, {north: 650, east: 2000, up: -100}]
hills_known: true
checker: true
config: {ground_station.timeout: 5s, fence.ceiling_agl_m: 120}
steps: {when: {east_m: over 100}, within: 4m, expect: {actions: [], height_m: under -90}, do: ground_station_lost}
expect: {landed_at: home, lowest_agl_m: over 17, highest_agl_m: under 120}
cases:
  - {title: is brought back up the slope in steps}
  - {title: with no terrain file, hills_known: false, config: {ground_station.timeout: 5s, fence.ceiling_agl_m: 0}, expect: {highest_agl_m: over 120}}
  - title: lands at a site down there
    landing_zones: {name: meadow, north: 700, east: 300}
    steps: {when: {east_m: over 200}, within: 4m, do: [pack_resistance: 7.5, drain_to: 0.45]}
    expect: {action: divert/battery_fault, landed_at: {north: 700, east: 300}}
