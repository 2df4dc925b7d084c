version: 1
title: Only the listed messages are sent, and as component 191
home: {height_amsl_m: 2500}
vehicle: {system_id: 42}
mission: {north: 3000, up: 30}
landing_zones: {name: ridge, north: 1600}
steps:
  - {when: {from_home_m: over 100}, do: {gps_error_m: 4}}
  - {after: 20s, do: {gps_error_m: 0}}
  - {after: 20s, do: {gps_error_m: 7}}
  - {after: 20s, do: {gps_error_m: 0}}
  - {after: 20s, when: {north_m: over 1500}, within: 5m, do: {drain_to: 0.3}}
  - {when: {action: return/energy}, within: 1m, do: {drain_to: 0.12}}
expect:
  forbidden_frames: none
  sent: {DO_CHANGE_SPEED: some, DO_SET_MODE: some, DO_REPOSITION: some, NAV_RETURN_TO_LAUNCH: some, NAV_LAND: some}
