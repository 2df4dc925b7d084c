version: 1
title: A fence from a file stops the aircraft, and an unanswered hold returns
home: {height_amsl_m: 488}
mission: {north: 800, up: 15}
fence: {in_file: true, box: {south: -200, north: 200, west: -200, east: 200}}
expect:
  landed_at: home
  actions: [hold/fence, return/hold_unanswered, continue/none]
  closest_m: 8 to 16
