version: 1
title: When the battery monitor dies, energy counts down from its last figures
vehicle: {battery: {capacity_mah: 3000}}
mission: {north: 20000, up: 30}
steps:
  - {at: 90s, do: {monitor_dies: frozen}}
  - {when: {heard: {Battery monitor lost: 1}}, within: 10s}
  - {when: {action: return/energy}, within: 10m}
expect: {landed_at: home, heard: {MAYDAY: none}}
cases:
  - {title: its figures freeze, firmware: ardupilot}
  - title: its messages stop
    steps:
      - {at: 90s, do: {link: {drop: [BATTERY_STATUS, SYS_STATUS]}}}
      - {when: {heard: {Battery monitor lost: 1}}, within: 10s}
      - {when: {action: return/energy}, within: 10m}
