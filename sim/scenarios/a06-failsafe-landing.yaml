version: 1
title: The autopilot's failsafe landing is left alone
sources:
  - https://github.com/mavlink/mavros/issues/886
home: {height_amsl_m: 488}
vehicle: {failsafes: {ground_station: land}}
mission: {north: 800, up: 30}
steps:
  - {when: {from_home_m: over 60}, do: ground_station_lost}
  - {when: {state: failsafe}, within: 15s}
expect:
  from_home_m: over 60
  commands: []
