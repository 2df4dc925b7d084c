version: 1
title: A fence edited in flight is noticed
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
fence: {box: {south: -200, north: 4000, west: -200, east: 200}}
expect:
  landed_at: home
  closest_m: over 10
  logged: {"read the autopilot's fence": 2}
cases:
  - title: the waypoint is left outside
    steps:
      - {when: {from_home_m: over 50}, do: {upload_fence: {box: {south: -200, north: 200, west: -200, east: 200}}}}
      - {only: ardupilot, when: {action: hold/fence}, within: 30s} # PX4 holds by itself
  - title: only the leg is cut
    steps:
      - when: {from_home_m: over 50}
        do:
          upload_fence:
            - {box: {south: -200, north: 4000, west: -200, east: 200}}
            - {keep_out: true, box: {south: 200, north: 700, west: -500, east: 500}}
    expect: {first_action: hold/fence}
