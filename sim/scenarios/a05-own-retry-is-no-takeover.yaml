version: 1
title: Our own retried hold on a slow link is not a takeover
firmware: px4
home: {height_amsl_m: -20}
mission: {north: 3000, up: 30}
link: {delay: 300ms}
steps:
  - {at: 47800ms, do: gps_lost}
  - {when: {action: hold/position}, within: 3s, do: gps_back}
  - {after: 20s}
ends_in_flight: true
expect: {heard: {Taken over: none}}
