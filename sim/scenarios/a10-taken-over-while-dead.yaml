version: 1
title: A diversion is not finished if the aircraft got another target while we were down
mission: {north: 3000, up: 30}
landing_zones: {name: meadow, north: 2000, east: 400}
steps:
  - {when: {from_home_m: over 2000}, do: {drain_to: 0.2}}
  - {when: {east_m: over 100}, within: 1m, do: kill_supervisor}
  - {name: overruled, after: 1s, do: {go_to: {north: 2050, east: 380, up: 30}}}
  - {after: 2s, do: restart_supervisor}
  - {after: 40s}
ends_in_flight: true
expect: {since: overruled, commands: [], logged: {taken over during a restart: 1}}
