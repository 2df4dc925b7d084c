version: 1
title: Resuming again and again stays under the ceiling
home: {height_amsl_m: 488}
mission: {north: 800, up: 100}
config: {fence.ceiling_m: 40}
steps:
  - {when: {action: hold/ceiling}, within: 2m}
  - {after: 8s, expect: {highest_m: under 35.5}, do: select_mission}
  - {after: 8s, do: select_mission}
  - {after: 8s, do: select_mission}
  - {after: 8s, do: select_mission}
  - {after: 8s, do: select_mission}
  - {after: 8s, do: select_mission}
  - {after: 8s, do: select_mission}
  - {after: 8s, do: select_mission}
  - {after: 8s, do: select_mission}
  - {after: 10s}
  - {only: px4, expect: {highest_m: under 35.5}}
  # Copter climbs at once on each resume, before a hold can reach it, and is brought down only when half the buffer is gone.
  - {only: ardupilot, expect: {highest_m: 35 to 38.5}}
ends_in_flight: true
expect:
  logged: {HOLD for ceiling: 10}
cases:
  - {title: direct link}
  - {title: short delay, link: {delay: 20ms}}
  - {title: long delay, link: {delay: 120ms}}
  - {title: a position that overtakes the heartbeat, firmware: px4, link: {jitter: 60ms}}
