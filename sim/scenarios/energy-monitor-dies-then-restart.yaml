version: 1
title: The countdown from a dead monitor's last figures outlasts a restart
vehicle: {battery: {capacity_mah: 3000}}
mission: {north: 20000, up: 30}
steps:
  - {at: 90s, do: {monitor_dies: silent}, only: px4}
  - {at: 91s, do: {monitor_dies: frozen}, only: ardupilot}
  - {at: 130s, do: kill_supervisor}
  - {after: 3s, do: restart_supervisor}
  - {when: {heard: {Battery monitor lost: 1}}, within: 15s}
  - {when: {action: return/energy}, within: 10m}
expect: {landed_at: home, heard: {MAYDAY: none}}
