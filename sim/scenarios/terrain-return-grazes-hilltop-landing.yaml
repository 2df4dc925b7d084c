version: 1
title: A lost-link return that would only graze the hill on its way to the mission's landing is replaced
about: The way to a landing sequence is not one of the mission's own legs, and the model misses the top by a little.
firmware: px4
vehicle: {params: {px4: {RTL_TYPE: 1}}}
hills: {north: 500, height_m: 100, width_m: 240}
hills_known: true
mission: [{up: 99.5}, {north: 350, up: 99.5}, {north: 380, up: 130}, {north: 500, up: 130}]
lands_at: {north: 560}
steps: {when: {north_m: over 150}, do: rc_lost}
expect: {first_action: return/failsafe_detour, landed_at: {north: 560}, lowest_agl_m: over 15}
