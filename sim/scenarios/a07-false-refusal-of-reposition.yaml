version: 1
title: A diversion whose every command is answered UNSUPPORTED still arrives
sources:
  - https://github.com/PX4/PX4-Autopilot/pull/27563
home: {height_amsl_m: -20}
mission: {north: 3000, up: 30}
landing_zones: {name: meadow, north: 1700, east: 200}
steps:
  - {when: {from_home_m: over 1500}, do: [link: {ack_lies: 1}, drain_to: 0.11]}
expect:
  landed_at: {north: 1700, east: 200}
  repositions: 1
  heard: {did not obey: none}
