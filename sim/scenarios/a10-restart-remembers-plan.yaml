version: 1
title: After a restart the mission and the autopilot's fence count before they have been read again
link: {delay: 250ms}
ends_in_flight: true
cases:
  - title: a corner near the fence is not held
    vehicle: {speed_mps: 7}
    mission: [{north: 300, up: 20}, {north: 300, east: 300, up: 20}]
    fence: {in_file: true, box: {south: -100, north: 316, west: -100, east: 400}}
    steps:
      - {when: {north_m: over 250}, do: kill_supervisor}
      - {after: 1s, do: restart_supervisor}
      - {when: {east_m: over 50}, within: 40s}
    expect: {logged: {holding: none, carrying on with the flight: 1}}
  - title: a fence that only the autopilot has is kept
    mission: {north: 1000, up: 20}
    fence: {keep_out: true, box: {south: 400, north: 500, west: -100, east: 100}}
    steps:
      - {when: {north_m: over 335}, do: kill_supervisor}
      - {after: 1s, do: restart_supervisor}
      - {when: {action: hold/fence}, within: 15s}
      - {after: 10s}
    expect: {closest_m: 5 to 20} # the restart takes some of the buffer
  - title: a fence that was changed meanwhile is read
    mission: {north: 1000, up: 20}
    fence: {keep_out: true, box: {south: 400, north: 500, west: 200, east: 300}}
    steps:
      - {when: {north_m: over 100}, do: kill_supervisor}
      - {after: 1s, do: {upload_fence: {keep_out: true, box: {south: 400, north: 500, west: -100, east: 100}}}}
      - {after: 3s, do: restart_supervisor}
      - {when: {action: hold/fence}, within: 40s}
      - {after: 10s}
    expect: {closest_m: over 10}
  - title: a fence that was moved in a long outage is not kept
    mission: {north: 1500, up: 20}
    fence: {keep_out: true, box: {south: 400, north: 900, west: -100, east: 100}}
    steps:
      - {when: {north_m: over 100}, do: kill_supervisor}
      - {after: 1s, do: {upload_fence: {keep_out: true, box: {south: 400, north: 900, west: 200, east: 300}}}}
      - {when: {north_m: over 450}, within: 2m, do: restart_supervisor}
      - {after: 15s}
    expect: {commands: [], logged: {carrying on with the flight: 1}}
