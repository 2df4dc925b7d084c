version: 1
title: After a program has had its way at the fence, an operator's go-to is guarded again
firmware: ardupilot
mission: {north: 1500, up: 15}
fence: {keep_out: true, in_file: true, box: {south: 200, north: 900, west: -300, east: 300}}
steps:
  - {when: {from_home_m: over 30}, do: [stream_setpoints: {north: 5}, program_reselects: 1s]}
  - {when: {action: return/fence_contested}, within: 2m}
  - {after: 3s, do: {stream_setpoints: {north: -5}}}
  - {after: 10s, do: [program_reselects: 1h, go_to: {north: 100, up: 15}]}
  - {after: 30s, do: {go_to: {north: 600, up: 15}}}
  - {when: {action: hold/fence}, within: 30s}
  - {after: 15s, throughout: {north_m: under 190}}
ends_in_flight: true
expect: {north_m: 150 to 190}
