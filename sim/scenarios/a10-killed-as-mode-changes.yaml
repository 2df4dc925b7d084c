version: 1
title: A return that the operator selects just before a restart is a takeover all the same
firmware: ardupilot
mission: {north: 800, up: 15}
fence: {in_file: true, box: {south: -200, north: 200, west: -200, east: 200}}
steps:
  - {when: {action: hold/fence}, within: 60s}
  - {after: 6s, do: select_return}
  - {after: 100ms, do: kill_supervisor}
  - {after: 2s, do: restart_supervisor}
expect: {landed_at: home, sent: {any: 1}, logged: {taken over during a restart: 1}}
