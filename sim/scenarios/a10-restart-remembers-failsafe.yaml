version: 1
title: A failsafe's return is not stopped for an old hold after a restart
about: Once the RC link is back, nothing in Copter's telemetry shows that a failsafe began its return.
firmware: ardupilot
mission: {north: 3000, up: 20}
fence: {keep_out: true, in_file: true, box: {south: 500, north: 700, west: -200, east: 200}}
checker: true
steps:
  - {when: {action: hold/fence}}
  - {after: 8s, do: rc_lost}
  - {after: 5s, do: rc_back}
  - {after: 5s, do: kill_supervisor}
  - {after: 3s, do: restart_supervisor, name: restart}
expect: {landed_at: home, since: restart, commands: []}
