version: 1
title: Re-entering the mission re-arms the fence at once
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
fence: {in_file: true, box: {south: -200, north: 200, west: -200, east: 200}}
steps:
  - {when: {action: hold/fence}, within: 1m}
  - {after: 8s, do: select_mission}
  - {when: {action: hold/fence}, within: 10s}
  - {after: 10s}
ends_in_flight: true
expect:
  closest_m: over 10
