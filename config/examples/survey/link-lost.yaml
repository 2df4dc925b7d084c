version: 1
title: The link fails behind the hill
about: hill.tif is made up. It is level at 489 m, with a round hill 90 m high and 800 m wide, 450 m north and 100 m east of home.
plan: follow.plan
terrain: hill.tif
steps:
  - {when: {north_m: over 800}, do: ground_station_lost}
expect: {first_action: return/ground_station, lowest_agl_m: over 17, highest_agl_m: under 120, landed_at: home}
