version: 1
title: Short gaps in all telemetry do not hide a dead battery monitor
mission: {north: 5000, up: 30}
steps:
  - {at: 40s, do: {monitor_dies: silent}}
  - {after: 3s, do: {link: {cut: true}}}
  - {after: 2s, do: {link: {}}}
  - {after: 3s, do: {link: {cut: true}}}
  - {after: 2s, do: {link: {}}}
  - {after: 3s}
ends_in_flight: true
expect: {logged: {Battery monitor lost: 1}}
