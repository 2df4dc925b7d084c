version: 1
title: A return or a landing that a late copy of our hold undoes is ordered again
about: Taken for somebody else's, that hold would leave the aircraft hovering until its pack was nearly empty.
mission: {north: 3000, up: 20}
fence: {keep_out: true, in_file: true, box: {south: 300, north: 500, west: -200, east: 200}}
link: {delay: 400ms, ack_loss: 1}
cases:
  - title: a landing
    steps:
      - {when: {action: hold/fence}}
      - {after: 450ms, do: select_land}
      - {when: {action: land/failsafe_land}, within: 5s}
    expect: {north_m: 250 to 300}
  - title: a return
    steps:
      - {when: {action: hold/fence}}
      - {after: 450ms, do: select_return}
      - {when: {action: return/failsafe_return}, within: 5s}
    expect: {landed_at: home}
