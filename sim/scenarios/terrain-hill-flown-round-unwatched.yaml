version: 1
title: The mission's legs stand in for a track that was flown while flightwarden was not running
about: The mission goes round a hill that nobody has told flightwarden of. A straight line between the positions that it saw crosses the hill.
checker: true
vehicle: {speed_mps: 10}
mission: [{east: 250, up: 20}, {north: 500, east: 250, up: 45}, {north: 500, east: -150, up: 20}, {north: 500, east: 250, up: 45}, {east: 250, up: 20}]
hills: [{north: 250, height_m: 90, width_m: 360}]
steps:
  - {when: {height_m: over 10}, do: kill_supervisor}
  - {when: {north_m: over 490, east_m: under 60}, do: restart_supervisor}
  - {after: 5s, do: ground_station_lost}
expect: {first_action: return/ground_station, landed_at: home, lowest_agl_m: over 10}
cases:
  - {title: home is known at once}
  - title: the position comes before home does
    steps:
      - {when: {height_m: over 10}, do: kill_supervisor}
      - {when: {north_m: over 490, east_m: under 60}, do: [{link: {drop: [HOME_POSITION]}}, restart_supervisor]}
      - {after: 3s, do: {link: {}}}
      - {after: 2s, do: ground_station_lost}
