version: 1
title: A failsafe return is priced before it is replaced
about: PX4 hovers for COM_FAIL_ACT_T before it returns, and a diversion falls due in that time.
firmware: px4
vehicle: {failsafes: {ground_station: return}, params: {px4: {COM_FAIL_ACT_T: 8}}}
mission: {north: 3000, up: 30}
config: {ground_station.timeout: 1h}
cases:
  - title: it can be finished, so it is left alone
    vehicle: {params: {px4: {COM_FAIL_ACT_T: 9}}} # braking eases the load, so the fault is seen only 4 s after the stop
    landing_zones: {name: meadow, north: 400, east: 50}
    steps:
      - {when: {from_home_m: over 300}, do: ground_station_lost}
      - {when: {state: failsafe}, within: 15s, do: [pack_resistance: 7.5, drain_to: 0.45]}
      - {when: {action: divert/battery_fault}, within: 8500ms, expect: {state: failsafe, speed_mps: under 1, north_m: over 350}}
    expect: {commands: [], cancelled_failsafes: 0, landed_at: home}
  - title: it falls short, so it is replaced
    landing_zones: {name: meadow, north: 2100, east: 100}
    steps:
      - {when: {from_home_m: over 2000}, do: ground_station_lost}
      - {when: {state: failsafe}, within: 15s, do: {drain_to: 0.14}}
      - {when: {action: divert/home_out_of_reach}, within: 7s, expect: {state: failsafe, commands: []}}
    expect: {cancelled_failsafes: 1, landed_at: {north: 2100, east: 100}}
