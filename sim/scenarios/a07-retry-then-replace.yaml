version: 1
title: An accepted command that does nothing is retried, then replaced
home: {height_amsl_m: 2500}
mission: {north: 3000, up: 30}
steps:
  - {when: {from_home_m: over 300}, do: [ignore_commands: NAV_RETURN_TO_LAUNCH, ground_station_lost]}
expect:
  landed_at: home
  commands: [NAV_RETURN_TO_LAUNCH, NAV_RETURN_TO_LAUNCH, DO_SET_MODE]
