version: 1
title: The target of our own stop is no takeover
about: A diversion replaces our return, and the stop's target arrives before its mode.
firmware: px4
home: {height_amsl_m: 488}
mission: {north: 3000, up: 30}
landing_zones: {name: meadow, north: 1700, east: 200}
steps:
  - {when: {from_home_m: over 1500}, do: {drain_to: 0.36}}
  - {when: {action: return/energy}, within: 1m}
  - {after: 1s, do: [{drain_to: 0.12}, {link: {drop: CURRENT_MODE}}]}
expect:
  logged: {taken over: none}
  landed_at: {north: 1700, east: 200}
