version: 1
title: A return from behind a ridge clears it
hills: {north: 350, height_m: 120, width_m: 500, length_m: 3000, bearing_deg: 90}
mission: [{north: 60, up: 45}, {north: 290, up: 155}, {north: 410, up: 155}, {north: 660, up: 40}, {north: 660, east: 900, up: 40}]
config: {ground_station.timeout: 5s}
steps:
  - {when: {east_m: over 20}, expect: {height_m: under 50}, do: ground_station_lost}
expect: {first_action: return/ground_station, landed_at: home, lowest_agl_m: over 17}
cases:
  - {title: with no terrain file}
  - {title: with one, hills_known: true}
  - title: with no file and round a keep-out
    fence: {keep_out: true, centre: {north: 400, east: 50}, radius_m: 25, in_file: true}
  - title: with a file and round a keep-out
    hills_known: true
    fence: {keep_out: true, centre: {north: 400, east: 50}, radius_m: 25, in_file: true}
  - title: under a ceiling that follows the ground
    hills_known: true
    config: {ground_station.timeout: 5s, fence.ceiling_agl_m: 120}
    expect: {first_action: return/ground_station, landed_at: home, lowest_agl_m: over 17, highest_agl_m: under 120}
  - title: after a restart behind the ridge
    steps:
      - {when: {east_m: over 20}, do: restart_supervisor}
      - {after: 10s, expect: {height_m: under 50}, do: ground_station_lost}
