version: 1
title: A gap in telemetry does not change what the pilot was told is under way
about: The mission is left to finish, so no command of ours stands behind "going to destination".
mission: [{north: 300, up: 30}, {north: 900, up: 30}]
lands_at: {north: 900}
steps:
  - {when: {north_m: over 450}, do: ground_station_lost}
  - when: {action: return/ground_station}
  - {after: 12s, do: {link: {drop: [GLOBAL_POSITION_INT]}}}
  - {after: 2s, do: {link: {}}}
  - {after: 12s, do: {link: {cut: true}}}
  - {after: 4s, do: {link: {drop: [GLOBAL_POSITION_INT]}}}
  - {after: 2s, do: {link: {}}}
expect:
  commands: []
  logged: {going to destination: 1, return now: 0, would: 0, telemetry is back: some}
  landed_at: {north: 900}
