version: 1
title: A takeover that a copy of our hold undoes is announced, and the guard stays up
about: Had we stood back, the aircraft would hover in our mode with nobody flying it.
mission: {north: 3000, up: 20}
fence: {keep_out: true, in_file: true, box: {south: 300, north: 500, west: -200, east: 200}}
link: {ack_loss: 1}
cases:
  - title: the pilot's
    steps:
      - {when: {from_home_m: over 100}, do: {link: {delay: 400ms, ack_loss: 1}}}
      - {when: {action: hold/fence}}
      - {after: 450ms, do: pilot_takes_over}
      - {when: {action: return/hold_unanswered}, within: 40s}
    expect: {landed_at: home, logged: {Taken over: none}, heard: {select it again: 1}}
  - title: the pilot's, who then takes over again
    ends_in_flight: true
    expect: {logged: {Taken over: 1, hold_unanswered: none}}
    steps:
      - {when: {from_home_m: over 100}, do: {link: {delay: 400ms, ack_loss: 1}}}
      - {when: {action: hold/fence}}
      - {after: 450ms, do: pilot_takes_over}
      - {when: {heard: {select it again: 1}}, within: 5s}
      - {after: 2s, do: pilot_takes_over}
      - {after: 40s, throughout: {sent: {any: none}}}
  - title: a go-to, which is a change of mode on Copter
    firmware: ardupilot
    steps:
      - {when: {from_home_m: over 100}, do: {link: {delay: 400ms, ack_loss: 1}}}
      - {when: {action: hold/fence}}
      - {after: 450ms, do: {go_to: {north: 100, east: 80, up: 20}}}
      - {when: {action: return/hold_unanswered}, within: 40s}
    expect: {landed_at: home, logged: {Taken over: none}, heard: {select it again: 1}}
