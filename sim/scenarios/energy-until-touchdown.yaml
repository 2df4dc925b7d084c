version: 1
title: Energy is judged until touchdown, though PX4 reports a landing from return height
firmware: px4
vehicle: {px4_1_17: true, params: {px4: {RTL_RETURN_ALT: 60, RTL_LAND_DELAY: 0}}}
mission: {north: 100, up: 60}
steps:
  - {when: {from_home_m: over 90}}
  - {when: {from_home_m: under 3, height_m: under 55}, within: 90s, expect: {published: {FW_MARGIN: over 60}}, do: {drain_to: 0.035}}
  - {when: {heard: {"MAYDAY battery": some}}, within: 10s}
ends_in_flight: true
expect: {commands: []}
