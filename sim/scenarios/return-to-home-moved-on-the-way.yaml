version: 1
title: An RTL is begun again only once when home moves on the way
firmware: ardupilot
mission: {north: 1500, up: 30}
config: {ground_station.timeout: 4s}
steps:
  - {when: {north_m: over 400}, do: ground_station_lost}
  - {after: 25s, do: {move_home: {east: 200}}}
expect: {landed_at: {east: 200}, sent: {NAV_RETURN_TO_LAUNCH: 2}}
