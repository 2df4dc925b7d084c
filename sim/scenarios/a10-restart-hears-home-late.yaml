version: 1
title: After a restart the ceilings stay where they were, although positions come before home does
mission: [{up: 30}, {north: 200, up: 75}, {north: 500, up: 75}, {north: 700, up: 75}]
steps:
  - {when: {north_m: over 250}, do: kill_supervisor}
  - {after: 2s, do: [{link: {drop: [HOME_POSITION]}}, restart_supervisor]}
  - {after: 10s, do: {link: {}}}
  - {after: 5s}
ends_in_flight: true
expect: {logged: {after a restart: some}, actions: []}
cases:
  - {title: above a field below sea level, home: {height_amsl_m: -20}, config: {fence.ceiling_m: 85}}
  - {title: above a hill, hills: {north: 350, height_m: 45, width_m: 700}, hills_known: true, mission: [{up: 30}, {north: 200, up: 65}, {north: 500, up: 65}], config: {fence.ceiling_agl_m: 60}}
  - title: above a high field, which the mission goes on to break
    home: {height_amsl_m: 1800}
    mission: [{up: 30}, {north: 260, up: 30}, {north: 300, up: 90}]
    config: {fence.ceiling_m: 45}
    expect: {logged: {after a restart: some}, actions: [hold/ceiling], highest_m: under 40.5}
