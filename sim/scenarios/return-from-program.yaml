version: 1
title: A program's flight is ended by the autopilot's return, however that is set up
mission: {north: 800, up: 15}
vehicle: {params: {ardupilot: {RTL_ALT_TYPE: 1}, px4: {RTL_TYPE: 3}}}
steps:
  - {when: {from_home_m: over 100}, do: {stream_setpoints: {north: 8}}}
  - {after: 5s, do: ground_station_lost}
  - {when: {action: return/ground_station}, within: 20s}
expect:
  landed_at: home
  commands: [NAV_RETURN_TO_LAUNCH]
  heard: {MAYDAY: none}
