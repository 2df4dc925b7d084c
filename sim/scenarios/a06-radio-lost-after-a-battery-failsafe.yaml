version: 1
title: A battery failsafe whose message went unheard is not taken for a lost link's
about: Its return crosses a keep-out, round which only a lost link's may be taken.
vehicle: {failsafes: {battery: return, battery_at: 0.5}}
mission: [{north: 100, east: 300, up: 30}, {north: 600, east: 300, up: 30}, {north: 600, up: 30}, {north: 3000, up: 30}]
fence: {keep_out: true, in_file: true, box: {south: 250, north: 400, west: -100, east: 100}}
expect: {landed_at: home, commands: [], heard: {will cross the fence: some}}
cases:
  - title: the radio fails later
    steps:
      - {when: {north_m: over 800}, do: {link: {drop: [STATUSTEXT, EVENT]}}}
      - {after: 1s, do: {drain_to: 0.45}}
      - {after: 14s, do: rc_lost}
  - title: both happen during a restart
    steps:
      - {when: {north_m: over 800}, do: [kill_supervisor, {drain_to: 0.45}]}
      - {after: 14s, do: rc_lost}
      - {after: 3s, do: restart_supervisor}
