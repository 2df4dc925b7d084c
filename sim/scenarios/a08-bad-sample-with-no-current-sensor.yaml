version: 1
title: One bad sample with a current in it is not taken for a current sensor
vehicle: {battery: {sensors: voltage, capacity_mah: 2500}}
mission: {north: 20000, up: 30}
landing_zones: {north: 600, east: 50, name: meadow}
steps:
  - {when: {action: return/energy}, within: 20m}
  - {after: 15s, do: bad_sample}
expect: {landed_at: home, altered_frames: some, heard: {MAYDAY: none, PAN-PAN: none}}
