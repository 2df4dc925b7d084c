version: 1
title: A speed limit that the inhibit switch leaves in force is announced, and lifted once the switch is off
mission: {north: 3000, up: 30}
config: {inhibit_channel: 8}
steps:
  - {do: {rc: {8: 1000}}}
  - {when: {north_m: over 200}, within: 2m, do: {gps_error_m: 4}}
  - {after: 15s, expect: {speed_mps: under 4}, do: {rc: {8: 2000}}}
  - {after: 10s, expect: {speed_mps: under 4, heard: {speed limit is still set: 1}}, do: [{rc: {8: 1000}}, {gps_error_m: 0}]}
  - {when: {speed_mps: over 8}, within: 20s}
checker: true
ends_in_flight: true
