version: 1
title: A program whose setpoints begin on a leg of ours has taken over, and is stopped at the fence
about: Copter stays in Guided, and only stops reporting a target.
firmware: ardupilot
mission: [{north: 100, east: 100, up: 20}, {north: 200, up: 20}, {north: 3000, up: 20}]
fence:
  - {in_file: true, box: {south: -100, north: 4000, west: -150, east: 200}}
  - {keep_out: true, in_file: true, box: {south: 80, north: 120, west: -40, east: 40}}
checker: true
cases:
  - title: setpoints
    steps:
      - {when: {north_m: over 210}, do: ground_station_lost}
      - {when: {repositions: some}, within: 30s}
      - {after: 4s, do: {stream_setpoints: {east: -7}}}
      - {when: {logged: {Taken over: 1}}, within: 4s}
      - {when: {action: hold/fence}, within: 40s}
      - {after: 10s}
    ends_in_flight: true
    expect: {closest_m: over 10}
  - title: the reports of the target are only lost
    steps:
      - {when: {north_m: over 210}, do: ground_station_lost}
      - {when: {repositions: some}, within: 30s}
      - {after: 4s, do: {link: {drop: [POSITION_TARGET_GLOBAL_INT]}}}
      - {after: 6s, do: {link: {}}}
    expect: {landed_at: home, logged: {Taken over: none}}
