version: 1
title: A fence that comes up just after a go-to is not taken as overruled
about: The go-to is sent in the climb, at a keep-out 16 m away. PX4 says that it was asked for, so the hold need not wait for signs of a failsafe.
firmware: px4
seed: 2198520281
home: {lat: -36.86, lon: 179.9995, height_amsl_m: 1663.48}
vehicle:
  speed_mps: 5.37
  payload_kg: 0.53
  battery: {capacity_mah: 3000, charge: 1, cells: 6, resistance: 0.26}
  failsafes: {ground_station: land}
mission: [{up: 38.57}]
fence:
  - polygon: [{north: 137, east: 41.29}, {north: -104.59, east: 138.82}, {north: -244.14, east: -206.84}, {north: -2.55, east: -304.37}]
  - keep_out: true
    centre: {north: 16.43, east: 49.84}
    radius_m: 36.75
rally: [{north: -82.34, east: 7.32}]
landing_zones:
  - name: meadow
    north: -101.28
    east: -205.91
config:
  fence.ceiling_m: "68.28"
steps:
  - at: 7.19s
    do: [{go_to: {north: 82.76, east: 152.62, up: 38.57}}]
  - when: {action: hold/fence}
    within: 2s
  - at: 15.93s
    expect: {logged: {withheld: 0, "hold: confirmed": 1}}
    do: [select_mission]
checker: true
limit: 12m12s
expect: {closest_m: over 10, landed_at: home}
