version: 1
title: With the failsafes that we recommend, a lost link brings the aircraft home round a keep-out
vehicle:
  params:
    ardupilot: {FS_GCS_ENABLE: 1, FS_GCS_TIMEOUT: 15}
    px4: {NAV_DLL_ACT: 2, COM_DL_LOSS_T: 15}
mission: [{east: 120, up: 15}, {north: 220, east: 120, up: 15}, {north: 220, up: 15}, {north: 900, up: 15}]
fence: {keep_out: true, in_file: true, box: {south: 80, north: 130, west: -60, east: 70}}
steps:
  - {when: {north_m: over 200, east_m: under 60}, do: ground_station_lost}
  - {when: {sent: {any: some}}, within: 30s}
expect:
  landed_at: home
  closest_m: over 10
  repositions: some
