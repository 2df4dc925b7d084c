version: 1
title: A copy of our hold that undoes the operator's command is known for ours, and the operator is told
about: >-
  Taken for somebody else's, it would leave the aircraft hovering until its pack was nearly empty.
  The link slows only in flight, so that its round trip is not known and the hold is repeated too soon.
mission: {north: 3000, up: 20}
fence: {keep_out: true, in_file: true, box: {south: 300, north: 500, west: -200, east: 200}}
link: {ack_loss: 1}
expect: {landed_at: home, logged: {Taken over: none}, heard: {select it again: 1}}
cases:
  - title: a landing
    steps:
      - {when: {from_home_m: over 100}, do: {link: {delay: 400ms, ack_loss: 1}}}
      - {when: {action: hold/fence}}
      - {after: 450ms, do: select_land}
      - {when: {action: return/hold_unanswered}, within: 40s}
  - title: a return
    expect: {logged: {Taken over: none, the mode changed: some}}
    steps:
      - {when: {from_home_m: over 100}, do: {link: {delay: 400ms, ack_loss: 1}}}
      - {when: {action: hold/fence}}
      - {after: 450ms, do: select_return}
      - {when: {action: return/hold_unanswered}, within: 40s}
  - title: a go-to, which changes no mode
    firmware: px4
    steps:
      - {when: {from_home_m: over 100}, do: {link: {delay: 400ms, ack_loss: 1}}}
      - {when: {action: hold/fence}}
      - {after: 750ms, do: {go_to: {north: 100, east: 80, up: 20}}}
      - {when: {action: return/hold_unanswered}, within: 40s}
  - title: a go-to that waits in PX4's queue, between copies of our hold
    firmware: px4
    steps:
      - {when: {from_home_m: over 100}, do: {link: {delay: 600ms, ack_loss: 1}}}
      - {when: {action: hold/fence}}
      - {after: 1050ms, do: {go_to: {north: 100, east: 80, up: 20}}}
      - {when: {action: return/hold_unanswered}, within: 40s}
