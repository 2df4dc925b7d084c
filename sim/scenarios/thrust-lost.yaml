version: 1
title: Lost thrust is a mayday that repeats and closes
home: {height_amsl_m: 2500}
mission: {north: 3000, up: 90}
steps:
  - {when: {from_home_m: over 200}, do: {thrust: 0.95}}
  - {when: {action: land/thrust_lost}, within: 10s, do: {thrust: 1}}
expect:
  alerts: {matching: '^MAYDAY no thrust: landing 47\.', severity: 0, first_gap_s: 1, last_gap_s: 10}
  last_heard: "^MAYDAY over: aircraft is on the ground$"
