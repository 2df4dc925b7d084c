version: 1
title: A lost-link return into a ridge is replaced although the message that gave its reason went unheard
vehicle: {battery: {capacity_mah: 9000}}
hills: {north: 250, height_m: 60, width_m: 240, length_m: 3000, bearing_deg: 90}
hills_known: true
mission: [{north: 100, up: 35}, {north: 200, up: 90}, {north: 300, up: 90}, {north: 420, up: 30}, {north: 3000, up: 30}]
checker: true
expect: {first_action: return/failsafe_detour, landed_at: home, lowest_agl_m: over 10}
cases:
  - title: it is lost on the link
    steps:
      - {when: {north_m: over 500}, do: {link: {drop: [STATUSTEXT, EVENT]}}}
      - {when: {north_m: over 520}, do: rc_lost}
  - title: it is sent during a restart
    steps:
      - {when: {north_m: over 700}, do: [kill_supervisor, rc_lost]}
      - {after: 7s, do: restart_supervisor}
  - title: the failsafe's hover ends during a restart
    firmware: px4
    steps:
      - {when: {north_m: over 700}, do: rc_lost}
      - {after: 4500ms, do: kill_supervisor}
      - {after: 2s, do: restart_supervisor}
