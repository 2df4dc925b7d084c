version: 1
title: A target or a mode that was overtaken on the link is no takeover
about: Taken for one, it would leave the aircraft hovering with no link until its pack was nearly empty.
seed: 3
mission: [{north: 100, east: 300, up: 30}, {north: 600, east: 300, up: 30}, {north: 600, up: 30}, {north: 3000, up: 30}]
fence: {keep_out: true, in_file: true, box: {south: 250, north: 400, west: -100, east: 100}}
link: {delay: 200ms, jitter: 600ms, loss: 0.1}
steps:
  - {when: {north_m: over 800}, within: 5m, do: rc_lost}
expect: {first_action: return/failsafe_detour, logged: {Taken over: none}, landed_at: home}
