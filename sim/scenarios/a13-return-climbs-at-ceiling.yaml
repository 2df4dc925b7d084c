version: 1
title: An operator's return that climbs at the ceiling is stopped as soon as PX4 shows that no failsafe chose it
firmware: px4
vehicle: {params: {px4: {RTL_RETURN_ALT: 60}}}
mission: [{north: 60, up: 20}, {north: 200, up: 40}]
config: {fence.ceiling_m: 30}
link: {delay: 110ms}
steps:
  - {when: {action: hold/ceiling}, within: 60s}
  - {after: 5s, do: pilot_takes_over}
  - {after: 12s, do: select_return, expect: {logged: {taken over: 1}}}
  - {after: 8s}
ends_in_flight: true
expect: {highest_m: under 25}
