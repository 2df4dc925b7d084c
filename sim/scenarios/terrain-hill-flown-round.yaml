version: 1
title: A return over unknown hills keeps to the ground that it has flown over
about: The mission climbs along the foot of a hill and turns behind it. The straight way home crosses the summit.
hills: {north: 200, east: 200, height_m: 110, width_m: 320}
mission: [{north: 150, up: 40}, {north: 400, up: 70}, {north: 400, east: 400, up: 70}, {north: 400, east: 900, up: 70}]
steps:
  - {when: {east_m: over 300}, do: ground_station_lost}
expect: {action: return/ground_station, landed_at: home, lowest_agl_m: over 15}
cases:
  - title: default parameters
  - title: Copter is set to follow terrain, and has no terrain data
    firmware: ardupilot
    vehicle: {params: {ardupilot: {RTL_ALT_TYPE: 1}}}
  - title: after a restart
    steps:
      - {when: {east_m: over 200}, do: kill_supervisor}
      - {after: 2s, do: restart_supervisor}
      - {when: {east_m: over 300}, do: ground_station_lost}
  - title: to a base beside the track
    landing_zones: {name: depot, north: 140, east: -25, base: true}
    expect: {landed_at: {north: 140, east: -25}}
