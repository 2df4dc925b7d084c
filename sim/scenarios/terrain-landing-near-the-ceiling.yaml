version: 1
title: A destination that is stated to be high
config: {fence.ceiling_m: 70}
cases:
  - title: is given up for home if there is no way in under the ceiling
    hills: {north: 900, height_m: 66, width_m: 400}
    mission: [{north: 500, up: 30}, {north: 700, up: 75}, {north: 900, up: 75}]
    lands_at: {north: 900, up: 66}
    checker: true
    expect: {first_action: hold/ceiling, landed_at: home, heard: {"Site may be too high to use: destination": 1}}
  - title: stays a base if the mission's own approach is low enough
    mission: {north: 1500, up: 60}
    lands_at: {north: 1500, up: 58}
    steps: {when: {north_m: over 1100}, within: 4m, do: ground_station_lost}
    expect: {first_action: return/ground_station, landed_at: {north: 1500}, heard: {too high: 0}}
