version: 1
title: Copies of a hold from before a takeover, which PX4 has queued, are no second takeover
about: Taken for one, they would leave the aircraft hovering until its pack was nearly empty.
firmware: px4
seed: 600
mission: {north: 3000, up: 20}
fence: {keep_out: true, in_file: true, box: {south: 300, north: 500, west: -200, east: 200}}
link: {ack_loss: 1}
steps:
  - {when: {from_home_m: over 100}, do: {link: {delay: 500ms, ack_loss: 1}}}
  - {when: {action: hold/fence}}
  - {after: 600ms, do: select_mission}
  - {when: {action: return/hold_unanswered}, within: 40s}
expect: {landed_at: home, lost_frames: over 10, logged: {taken over in mission mode: 1, taken over in hold mode: none}}
