version: 1
title: A slow-down ends before it has spent what the mission needs
about: At 3 m/s, each of these flights would fall short of its landing.
mission: {north: 2500, up: 30}
lands_at: {north: 2500}
steps: {when: {north_m: over 600}, within: 3m, do: {gps_error_m: 4}}
expect: {first_action: slow/position_degraded, landed_at: {north: 2500}, heard: {no energy to fly slowly: 1, "degraded: cleared": 0, Energy low: 0}}
cases:
  - {title: by the pack, vehicle: {battery: {capacity_mah: 2500}}}
  - {title: by the level of the autopilot's battery failsafe, vehicle: {battery: {capacity_mah: 4500}, failsafes: {battery: land, battery_at: 0.45}}}
  - {title: or soon if there is no battery data, vehicle: {battery: {capacity_mah: 2500, sensors: none}}}
