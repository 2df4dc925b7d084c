version: 1
title: A return waits for the autopilot's traffic avoidance, and then carries on
firmware: ardupilot
vehicle: {params: {ardupilot: {AVD_ENABLE: 1, AVD_F_ACTION: 2, AVD_F_RCVRY: 0}}}
mission: {north: 800, up: 15}
steps:
  - {when: {from_home_m: over 200}, do: ground_station_lost}
  - {when: {action: return/ground_station}, within: 20s}
  - {after: 8s, do: {traffic: 10s}}
  - {when: {logged: {"withheld .A6": some}}, within: 10s}
  - {after: 6s, throughout: {sent: {any: none}}}
expect:
  landed_at: home
  sent: {NAV_RETURN_TO_LAUNCH: 2}
  logged: {"taken over": none}
