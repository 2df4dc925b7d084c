version: 1
title: A restart as the aircraft touches down at a stop costs no delivery
checker: true
vehicle: {payload_kg: 0.5, battery: {capacity_mah: 6000}}
mission: [{north: 2000, up: 40, land: true, drop_kg: 0.5}, {north: 2000, east: 400, up: 40, land: true}, {north: 500, up: 40}]
steps: [{when: {north_m: over 1990, height_m: under 0.3}, do: restart_supervisor}]
expect: {actions: [], logged: {found: 2}, landed_at: home}
