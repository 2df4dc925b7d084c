version: 1
title: A pack with 60% of its stated capacity gets home although the daemon restarts before that has shown
vehicle: {battery: {capacity_mah: 1800, stated_mah: 3000}}
mission: {north: 20000, up: 30}
steps:
  - {at: 60s, do: kill_supervisor}
  - {after: 2s, do: restart_supervisor}
  - {when: {action: return/energy}, within: 10m}
expect: {landed_at: home, charge: over 0.04, heard: {MAYDAY: none}, logged: {after a restart: 1}}
