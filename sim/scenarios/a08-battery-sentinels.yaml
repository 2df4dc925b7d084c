version: 1
title: Zero and unknown battery fields never count as empty
sources:
  - https://github.com/PX4/PX4-Autopilot/issues/19642
home: {height_amsl_m: 488}
mission: {north: 300, up: 15}
expect:
  landed_at: home
  altered_frames: some
  actions: []
  commands: []
cases:
  - {title: zero, link: {battery_fields: zero}}
  - {title: unknown, link: {battery_fields: unknown}}
  - {title: unknown in flight, steps: {when: {height_m: over 5}, do: {link: {battery_fields: unknown}}}}
