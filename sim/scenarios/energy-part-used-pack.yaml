version: 1
title: A half-used pack that reads full is caught
sources:
  - https://github.com/ArduPilot/ardupilot/issues/12897
home: {height_amsl_m: 0}
vehicle: {battery: {charge: 0.45, assumed_full: true}}
mission: {north: 20000, up: 30}
steps:
  - {after: 10s, expect: {heard: {part used: 1}}}
  - {do: launch}
expect:
  landed_at: home
