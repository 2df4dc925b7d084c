version: 1
title: The way out of a no-land area outlasts a short blind spell
checker: true
mission: {north: 4000, up: 60}
vehicle: {battery: {capacity_mah: 12000}}
no_land: [{name: village, box: {south: 2700, north: 3300, west: -400, east: 400}}]
expect: {action: land/no_site, no_land_m: over 3, logged: {return now: 0}}
cases:
  - title: a gap in telemetry
    steps: [{when: {north_m: over 2880}, do: {drain_to: 0.08}}, {when: {action: land/no_site}}, {after: 6s, do: {link: {cut: true}}}, {after: 2s, do: {link: {}}}]
  - title: a restart
    steps: [{when: {north_m: over 2880}, do: {drain_to: 0.08}}, {when: {action: land/no_site}}, {after: 5s, do: restart_supervisor}]
  - title: a poor fix
    steps: [{when: {north_m: over 2880}, do: {drain_to: 0.08}}, {when: {action: land/no_site}}, {after: 6s, do: {gps_error_m: 12}}, {after: 3s, do: {gps_error_m: 1}}]
