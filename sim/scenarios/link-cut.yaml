version: 1
title: After the link and its streams are lost, the fence is guarded again
sources:
  - https://github.com/mavlink-router/mavlink-router/issues/373
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
fence: {in_file: true, box: {south: -200, north: 400, west: -200, east: 200}}
steps:
  - {when: {from_home_m: over 30}, do: [link: {cut: true}, forget_streams]}
  - {name: mended, after: 10s, do: {link: {}}, expect: {logged: {telemetry lost: 1}}}
  - {when: {action: hold/fence}, within: 1m}
  - {after: 10s}
ends_in_flight: true
expect:
  closest_m: over 10
  sent: {any: 2} # the hold goes twice, as the link has lately lost something
