version: 1
title: Behind a ridge
about: The mission crosses a 120 m ridge and comes down behind it, where the link to the pilot fails.
firmware: ardupilot
home: {height_amsl_m: 489}
hills: {north: 500, height_m: 120, width_m: 600, length_m: 3000, bearing_deg: 90}
hills_known: true
vehicle:
  params: {ardupilot: {FS_GCS_ENABLE: 1, FS_GCS_TIMEOUT: 15, FS_OPTIONS: 16}} # returns after 15 s
mission: [{north: 150, up: 50}, {north: 400, up: 150}, {north: 600, up: 150}, {north: 900, up: 40}, {north: 900, east: 800, up: 40}]
steps:
  - {when: {east_m: over 20}, do: ground_station_lost}
expect: {action: return/failsafe_detour, landed_at: home, lowest_agl_m: over 18, highest_m: over 138}
