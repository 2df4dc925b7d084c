version: 1
title: Resuming again and again stays under the ceiling
home: {height_amsl_m: 488}
mission: {north: 800, up: 100}
config: {fence.ceiling_m: 40}
steps:
  - {when: {action: hold/ceiling}, within: 2m}
  - {after: 8s, do: select_mission}
  - {after: 8s, do: select_mission}
  - {after: 8s, do: select_mission}
  - {after: 8s, do: select_mission}
  - {after: 8s, do: select_mission}
  - {after: 8s, do: select_mission}
  - {after: 8s, do: select_mission}
  - {after: 8s, do: select_mission}
  - {after: 8s, do: select_mission}
  - {after: 10s}
ends_in_flight: true
expect:
  highest_m: under 40
cases:
  - {title: direct link}
  - {title: short delay, link: {delay: 20ms}}
  - {title: long delay, link: {delay: 120ms}}
