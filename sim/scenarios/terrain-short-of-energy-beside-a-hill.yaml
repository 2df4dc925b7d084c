version: 1
title: A return that is short of energy still keeps to the track, if the way over an unseen hill would save little
hills: {north: 20, east: 130, height_m: 90, width_m: 200}
mission: [{north: -100, east: 90, up: 45}, {north: -70, east: 210, up: 45}, {north: -40, east: 400, up: 45}, {north: 100, east: 400, up: 120}]
steps: {when: {east_m: over 190}, do: {drain_to: 0.115}}
expect: {first_action: return/energy, landed_at: home, lowest_agl_m: over 15}
