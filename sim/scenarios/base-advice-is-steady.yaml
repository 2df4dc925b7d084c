version: 1
title: When we may only advise, the advice to give up a doubtful return is given once, and not as if we were acting on it
firmware: ardupilot
mission: {north: 1500, up: 30}
lands_at: {north: 1500}
config: {inhibit_channel: 7}
steps:
  - {when: {north_m: over 1400}, within: 5m, do: [{rc: {7: 1900}}, select_return]}
  - {after: 40s}
ends_in_flight: true
expect: {commands: []}
cases:
  - {title: plainly in doubt, vehicle: {battery: {capacity_mah: 1350}}, expect: {heard: {would go to destination: 1, going to destination: none}}}
  - {title: barely in doubt, vehicle: {battery: {capacity_mah: 1455}}, expect: {heard: {would go to destination: under 2, going to destination: none}}}
