version: 1
title: A diversion stops, climbs within the ceiling, and only then flies
sources:
  - https://github.com/PX4/PX4-Autopilot/issues/10246
  - https://github.com/mavlink/MAVSDK-Python/issues/233
vehicle: {params: {px4: {RTL_RETURN_ALT: 60}, ardupilot: {RTL_ALT: 6000}}}
mission: {north: 3000, up: 10}
config: {fence.ceiling_m: 40}
landing_zones: {name: meadow, north: 2000, east: 200}
steps:
  - {when: {from_home_m: over 2000}, do: {drain_to: 0.16}}
  - {when: {height_m: over 13}, within: 20s, throughout: {east_m: under 10}}
  - {when: {height_m: over 30}, within: 20s, throughout: {speed_mps: under 2, east_m: under 10}}
  - {when: {east_m: over 10}, within: 20s, expect: {height_m: 32 to 35}}
expect:
  landed_at: {north: 2000, east: 200}
  highest_m: under 35 # the legs keep out of the 5 m buffer
cases:
  - {title: field at -20 m, home: {height_amsl_m: -20}}
  - {title: field at 0 m, home: {height_amsl_m: 0}}
  - {title: field at 488 m, home: {height_amsl_m: 488}}
  - {title: field at 2500 m, home: {height_amsl_m: 2500}}
