version: 1
title: A mode that flies by itself is guarded, until the pilot moves the sticks
mission: {north: 800, up: 15}
fence: {keep_out: true, in_file: true, box: {south: -200, north: 400, west: 70, east: 300}}
steps:
  - {when: {north_m: over 60}, do: {orbit: {centre: {north: 70, east: 45}, radius_m: 45, speed_mps: 5}}}
  - {when: {action: hold/fence}, within: 120s}
  - {after: 10s}
ends_in_flight: true
expect: {closest_m: over 10, speed_mps: under 1}
cases:
  - title: at the fence
  - title: for energy
    fence: {keep_out: true, in_file: true, box: {south: -200, north: 400, west: 170, east: 300}}
    vehicle: {battery: {capacity_mah: 1500}}
    steps:
      - {when: {north_m: over 200}, do: {orbit: {centre: {north: 250}, radius_m: 30, speed_mps: 5}}}
      - {when: {action: return/energy}, within: 10m}
    ends_in_flight: false
    expect: {landed_at: home}
  - title: with the sticks moved
    fence: {keep_out: true, in_file: true, box: {south: -200, north: 400, west: 170, east: 300}}
    steps:
      - {when: {north_m: over 60}, do: {orbit: {centre: {north: 70, east: 45}, radius_m: 45, speed_mps: 5}}}
      - {after: 20s, do: ground_station_lost}
      - {after: 8500ms, do: move_sticks}
      - {when: {action: return/ground_station}, within: 3s}
      - {after: 500ms}
    expect: {speed_mps: under 20, commands: []}
