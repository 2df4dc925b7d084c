version: 1
title: A restart in a diversion keeps to the site
home: {height_amsl_m: -20}
mission: {north: 3000, up: 30}
landing_zones: {name: meadow, north: 1700, east: 200}
steps:
  - {when: {from_home_m: over 1500}, do: {drain_to: 0.11}}
  - {after: 15s, do: restart_supervisor, expect: {action: divert/home_out_of_reach, repositions: some, east_m: under 190}}
expect:
  landed_at: {north: 1700, east: 200}
