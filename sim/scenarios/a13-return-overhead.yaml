version: 1
title: A return that is over its site is left to land
about: The pack is nearly spent, and a landing of ours would save nothing.
firmware: px4
mission: {north: 800, up: 60}
steps:
  - {when: {from_home_m: over 60}, do: select_return}
  - {when: {from_home_m: under 1, height_m: under 58}, do: {drain_to: 0.05}}
expect:
  landed_at: home
  action: land/energy_spent
  commands: []
