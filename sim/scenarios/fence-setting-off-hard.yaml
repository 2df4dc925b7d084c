version: 1
title: A mission that sets off hard towards a nearby fence is held before it has gathered speed
firmware: px4
vehicle: {speed_mps: 12, params: {px4: {MPC_ACC_HOR: 6}}}
mission: {north: 600, up: 25}
fence: {keep_out: true, in_file: true, box: {south: 130, north: 500, west: -200, east: 200}}
link: {delay: 300ms}
steps:
  - {when: {north_m: over 10}, do: {go_to: {north: 99, up: 25}}}
  - {after: 40s, do: select_mission}
  - {when: {action: hold/fence}, within: 5s, expect: {speed_mps: under 4}}
expect: {first_action: hold/fence, closest_m: over 10}
