version: 1
title: An autopilot that is set to finish its mission without a link is left to, unless our config states a timeout
vehicle: {px4_1_17: true, failsafes: {ground_station: return}, params: {ardupilot: {FS_OPTIONS: 10}, px4: {COM_DLL_EXCEPT: 1}}}
mission: {north: 700, up: 15}
steps:
  - {when: {from_home_m: over 100}, do: ground_station_lost}
  - {when: {north_m: over 600}, within: 90s, do: ground_station_back}
expect: {landed_at: home, commands: [], station_gap_s: over 30}
cases:
  - title: left to finish
  - title: a stated timeout
    config: {ground_station.timeout: 10s}
    steps:
      - {when: {from_home_m: over 100}, do: ground_station_lost}
      - {when: {action: return/ground_station}, within: 12s}
    expect: {commands: [NAV_RETURN_TO_LAUNCH]}
