version: 1
title: A site that is shown to lie far below home is priced with its long descent
checker: true
cases:
  - title: by a rally point's altitude
    firmware: ardupilot
    hills: {height_m: 145, width_m: 1000}
    mission: [{north: 5, up: 30}, {north: 170, up: -3}, {north: 350, up: -85}, {north: 170, up: -3}, {north: 10, up: 30}]
    rally: {north: 500, up: -120}
    steps: {when: {north_m: over 290}, within: 4m, do: {drain_to: 0.28}}
    expect: {first_action: return/energy, landed_at: home}
  - title: by the mission beside it
    hills: {north: 700, height_m: -110, width_m: 500}
    mission: [{north: 450, up: 25}, {north: 700, up: -80}, {north: 950, up: 25}, {north: 1300, up: 25}]
    lands_at: {north: 1300}
    landing_zones: [{name: meadow, north: 700, east: 30}]
    steps: {when: {north_m: over 900}, within: 5m, do: {drain_to: 0.18}}
    expect: {charge: over 0.02, heard: {to land at meadow: 0}}
